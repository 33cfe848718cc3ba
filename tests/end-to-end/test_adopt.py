import re

import pytest

from harness import (
    CUWELD,
    KERNEL,
    MAIN,
    NEW_CMAKE,
    WITHOUT_TOOLKIT,
    cuweld,
    run,
    snapshot,
    write_files,
)

GREETING = MAIN.replace("return 0;", "puts(GREETING);\n      return 0;")
MAKE_TREE = {
    "Makefile": """
        GPU = 0
        CFLAGS = -O2 -std=c99 -I/opt/cuda-9.0/include -DGREETING='"a > b; $$c"' -fopenmp
        test: main.o made.h
        ifeq ($(GPU), 1)
        \tcd gpu; make
        endif
        \t$(CC) main.o -Lgpu -lkern -L/opt/cuda-9.0/lib64 -lcudart -lm -fopenmp -o $@
        \ttouch ../outside ran
        main.o: made.h
        made.h:
        \techo '#define MADE 1' > $@
    """,
    "main.c": '#include "made.h"\n' + GREETING,
    "gpu/Makefile": "libkern.a: k.o v.o\n\tar rcs $@ $^\n%.o: %.cu\n\t/opt/cuda-9.0/bin/nvcc -arch=sm_20 -dc -Xcompiler -Wall,-fPIC -I../inc $<",
    "gpu/k.cu": '#include "v.h"\n'
    + KERNEL.replace("42", "value()").replace("cudaFree(x)", "cudaThreadSynchronize()"),
    "gpu/v.cu": "__device__ int value() { return 42; }",
    "inc/v.h": "__device__ int value();",
}

PROJECT = """<?xml version="1.0" encoding="{encoding}"?>
<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003"><!-- café -->
  <ItemGroup><ProjectConfiguration Include="Debug|x64"/><ProjectConfiguration Include="Release|x64"/></ItemGroup>
  <PropertyGroup><ConfigurationType>{type}</ConfigurationType></PropertyGroup>
  <ImportGroup><Import Project="$(VCTargetsPath)\\BuildCustomizations\\CUDA 8.0.props"/><Import Project="..\\Shared.props"/></ImportGroup>
  <ItemGroup>{items}</ItemGroup>
</Project>
"""
SHEET = """<Project><PropertyGroup><Words>"hello"</Words></PropertyGroup>
  <ItemDefinitionGroup Condition="'$(Configuration)|$(Platform)'=='Release|x64'"><ClCompile>
    <PreprocessorDefinitions>WIN32;GREETING=$(Words);%(PreprocessorDefinitions)</PreprocessorDefinitions>
    <AdditionalIncludeDirectories>$(SolutionDir)INC;$(CUDA_PATH)\\include</AdditionalIncludeDirectories></ClCompile>
    <Link><AdditionalDependencies>cudart.lib;ws2_32.lib</AdditionalDependencies></Link></ItemDefinitionGroup></Project>
"""
ENTRY = 'Project("{{8BC9}}") = "{0}", "{0}\\{0}.vcxproj", "{{{0}}}"\nEndProject\n'


def visual_studio_tree(folder, encoding="utf-8"):
    app = '<ClCompile Include="MAIN.c"/><ClCompile Include="old.c"><ExcludedFromBuild>true</ExcludedFromBuild></ClCompile><ProjectReference Include="..\\gpu\\gpu.vcxproj"/>'
    write_files(
        folder,
        {
            "a.sln": ENTRY.format("App") + ENTRY.format("gpu"),
            "shared.props": SHEET,
            "App/main.c": "#ifdef WIN32\n#error\n#endif\n" + GREETING,
            "App/old.c": "#error",
            "gpu/src/k.cu": '#include "Value.h"\n' + KERNEL,
            "inc/value.h": "",
        },
    )
    for path, kind, items in [
        ("App/App", "Application", app),
        ("gpu/gpu", "StaticLibrary", '<CudaCompile Include="Src\\K.cu"/>'),
    ]:
        text = PROJECT.format(encoding=encoding.removesuffix("-sig"), type=kind, items=items)
        (folder / f"{path}.vcxproj").write_bytes(text.replace("\n", "\r\n").encode(encoding))


def output_of(folder, *flags):
    return cuweld("run", folder, *flags, **WITHOUT_TOOLKIT).stdout


def build_with_nvcc(folder):
    run(NEW_CMAKE, "--workflow", "--preset", "release", cwd=folder)


def test_makefile(tmp_path):
    tree = tmp_path / "tree"
    write_files(tree, MAKE_TREE)
    before = snapshot(tmp_path)
    assert "cuweld adopt GPU=1" in cuweld("adopt", tree, "--dry-run").stderr
    assert snapshot(tmp_path) == before

    assert "cudaThreadSynchronize" in cuweld("adopt", tree, status=1).stdout
    assert before.items() <= snapshot(tmp_path).items()
    cuweld("adopt", tree, "GPU=1", "--fix")
    assert (tree / ".cuweld/originals/gpu/k.cu").read_bytes() == before["tree/gpu/k.cu"]
    assert not {"outside", "tree/ran"} & set(snapshot(tmp_path))
    assert "cuda-9.0" not in (tree / "CMakeLists.txt").read_text()
    after = snapshot(tmp_path)
    cuweld("adopt", tree, "GPU=1", "--fix")
    assert snapshot(tmp_path) == after
    assert output_of(tree).endswith("answer 42\na > b; $c\n")
    build_with_nvcc(tree)
    assert (tree / "build/release/test").is_file()


def test_a_note_names_the_makefiles_compiler(tmp_path):
    makefile = "app: k.cu\n\tnvcc -ccbin=/usr/bin/g++ $< -o $@"
    write_files(tmp_path, {"Makefile": makefile, "k.cu": "int main() {}"})
    assert "-ccbin=g++ was dropped" in cuweld("adopt", cwd=tmp_path).stderr


def test_visual_studio(tmp_path):
    lists = set()
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "windows-1252"):
        visual_studio_tree(tmp_path / encoding / "tree", encoding)
        assert "Windows only: ws2_32" in cuweld("adopt", tmp_path / encoding / "tree").stderr
        lists.add((tmp_path / encoding / "tree/CMakeLists.txt").read_text())
    assert len(lists) == 1
    assert output_of(tmp_path / "utf-8/tree").endswith("answer 42\nhello\n")


@pytest.mark.parametrize(
    ("folder", "compiler", "switches", "origin"),
    [
        ("vendor", "cc", [], "the Visual Studio project"),
        ("vendor", "cc", ["FAST=1"], "the Makefile"),
        ("linux", "nvcc -x cu", [], "the Makefile"),
        (".", "cc", [], "the Makefile"),
    ],
)
def test_a_solution_beside_a_makefile(tmp_path, folder, compiler, switches, origin):
    visual_studio_tree(tmp_path)
    files = {"Makefile": f"tool: tool.c\n\t{compiler} $< -o $@", "tool.c": "int main() {}"}
    write_files(tmp_path / folder, files)
    assert f"Adopted {origin}:" in cuweld("adopt", *switches, cwd=tmp_path).stdout


def test_a_makefile_goes_before_a_solution_with_no_cuda(tmp_path):
    visual_studio_tree(tmp_path)
    files = {
        "a.sln": ENTRY.format("App"),
        "linux/Makefile": "tool: tool.c\n\tcc $< -o $@",
        "linux/tool.c": "int main() {}",
    }
    write_files(tmp_path, files)
    result = cuweld("adopt", cwd=tmp_path)
    assert "Adopted the Makefile:" in result.stdout
    assert "passed over" not in result.stderr


def test_an_old_project_with_a_custom_build_step(tmp_path):
    project = """
        <VisualStudioProject Name="old"><Configurations><Configuration Name="Release|Win32" ConfigurationType="1">
        <Tool Name="VCCLCompilerTool" PreprocessorDefinitions="WIN32,GREETING=&quot;hi&quot;"/></Configuration></Configurations>
        <Files><Filter><File RelativePath=".\\main.c"/><File RelativePath=".\\k.cu"><FileConfiguration Name="Release|Win32">
        <Tool Name="VCCustomBuildTool" CommandLine="&quot;$(CUDA_BIN_PATH)\\nvcc.exe&quot; -ccbin &quot;$(VCInstallDir)bin&quot; -c -DVALUE=42 -Xcompiler /EHsc,/W3 -arch sm_11 -o $(ConfigurationName)\\k.obj k.cu"/>
        </FileConfiguration></File></Filter></Files></VisualStudioProject>
    """
    write_files(
        tmp_path, {"old.vcproj": project, "main.c": GREETING, "k.cu": KERNEL.replace("42", "VALUE")}
    )
    cuweld("adopt", tmp_path)
    assert output_of(tmp_path).endswith("answer 42\nhi\n")


def test_find_cuda_is_replaced_in_place(tmp_path):
    top = """
        # My comment
        cmake_minimum_required(VERSION 2.8)
        project(old)
        find_package(CUDA REQUIRED)
        set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS}; -O3 -gencode arch=compute_30,code=sm_30 -DA=40)
        include_directories(${CUDA_INCLUDE_DIRS})
        add_subdirectory(gpu)
        add_executable(old   main.c)  # spaced
        target_link_libraries(old kern ${CUDA_LIBRARIES})
    """
    lower = "CUDA_ADD_LIBRARY(kern k.cu\n  OPTIONS -DB=2 -arch sm_20)\n"
    write_files(
        tmp_path, {"CMakeLists.txt": top, "gpu/k.cu": KERNEL.replace("42", "A + B"), "main.c": MAIN}
    )
    (tmp_path / "gpu/CMakeLists.txt").write_bytes(
        b"# caf\xe9\r\n" + lower.replace("\n", "\r\n").encode()
    )
    before = snapshot(tmp_path)
    cuweld("adopt", tmp_path)
    after = snapshot(tmp_path)
    assert after["gpu/CMakeLists.txt"].startswith(b"# caf\xe9\r\nADD_LIBRARY(kern k.cu)\r\n")
    assert after["gpu/CMakeLists.txt"].count(b"\n") == after["gpu/CMakeLists.txt"].count(b"\r\n")
    assert b"old   main.c)  # spaced" in after["CMakeLists.txt"]
    assert after[".cuweld/originals/CMakeLists.txt"] == before["CMakeLists.txt"]
    assert "answer 42" in output_of(tmp_path)
    build_with_nvcc(tmp_path)


def test_modern_cmake_gains_two_lines_and_then_a_kernel(tmp_path):
    lists = "cmake_minimum_required(VERSION 3.16)\nproject(app C)\nadd_compile_options(-Wall -Werror -pedantic)\nadd_executable(app main.c)\n"
    write_files(tmp_path, {"CMakeLists.txt": lists, "main.c": "int main(void) { return 0; }"})
    cuweld("adopt", tmp_path)
    assert len((tmp_path / "CMakeLists.txt").read_text().splitlines()) == 6
    cuweld("add", "kernel", "twice(float* x, int n)", cwd=tmp_path)
    build_with_nvcc(tmp_path)


def test_loose_files(tmp_path):
    files = {
        "one.c": MAIN,
        "two.f90": "use shared\nprint *, answer()\nend",
        "shared.f90": "module shared\ninterface\ninteger function answer() bind(c)\nend function\nend interface\nend module",
        "lib/answer.cu": '#include "part.cu"\n' + KERNEL.replace("42", "part()"),
        "lib/part.cu": "__device__ int part() { return 42; }",
        "unused.c": "int spare(void) { return nothing; }",
    }
    write_files(tmp_path, files)
    assert "in no target: unused.c" in cuweld("adopt", tmp_path).stderr
    assert all("42" in output_of(tmp_path, "--target", name) for name in ("one", "two"))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.vcxproj": "<Project>\n<ItemGroup>\n</Project>"}, "a.vcxproj:3: "),
        ({"CMakeLists.txt": "project(a)\nadd_executable(a"}, "CMakeLists.txt:2: "),
        ({"Makefile": "all:\nno rule", "a.c": ""}, "Makefile:2: missing separator"),
        ({"a.sln": '# Visual Studio\nProject("{8BC9}") = "App", "App', "a.c": ""}, "a.sln:2: "),
        ({"notes.txt": ""}, "cuweld new"),
    ],
)
def test_a_failure_changes_nothing(tmp_path, files, message):
    write_files(tmp_path, files)
    assert message in cuweld("adopt", tmp_path, status=2).stderr
    assert set(snapshot(tmp_path)) == set(files)


def test_nothing_is_written_through_a_symlink(tmp_path):
    write_files(tmp_path, {"tree/a.c": MAIN, "elsewhere/keep": ""})
    (tmp_path / "tree/cmake").symlink_to("../elsewhere")
    assert "outside the project" in cuweld("adopt", tmp_path / "tree", status=2).stderr
    assert list(snapshot(tmp_path / "elsewhere")) == ["keep"]


@pytest.mark.parametrize("moment", [1, 9, 25, 33])
def test_a_second_run_finishes_after_a_kill(tmp_path, moment):
    files = {"CMakeLists.txt": "project(a C)\nadd_executable(a a.c)\n", "a.c": MAIN}
    for name in ("whole", "killed"):
        write_files(tmp_path / name / "tree", files)
    cuweld("adopt", tmp_path / "whole/tree", status=None)
    kill = ["strace", "-qq", "-o", "/dev/null", "-e", f"inject=rename:when={moment}:signal=KILL"]
    run(*kill, CUWELD, "adopt", tmp_path / "killed/tree", status=None)
    cuweld("adopt", tmp_path / "killed/tree", status=None)
    assert snapshot(tmp_path / "killed") == snapshot(tmp_path / "whole")


def test_programs_whose_names_differ_only_in_case_stay_apart(tmp_path):
    write_files(tmp_path, {"DIM.cu": "int main() {}", "dim.cpp": "int main() {}"})
    cuweld("adopt", tmp_path)
    lists = (tmp_path / "CMakeLists.txt").read_text().lower()
    assert len(set(re.findall(r"add_executable\((\S+)", lists))) == 2
    assert len(set(re.findall(r"runtime_output_directory (\S+)", lists))) == 2


def test_the_settings_of_a_whole_visual_studio_project(tmp_path):
    project = """
        <Project><PropertyGroup><CharacterSet>Unicode</CharacterSet><UseOfMfc>Dynamic</UseOfMfc>
        <LibraryPath>vendor\\lib;$(LibraryPath)</LibraryPath></PropertyGroup>
        <ItemDefinitionGroup><Link><AdditionalDependencies>camera.lib</AdditionalDependencies></Link></ItemDefinitionGroup>
        <ItemGroup><CudaCompile Include="main.cu"/></ItemGroup></Project>
    """
    write_files(
        tmp_path, {"a.vcxproj": project, "main.cu": "int main() {}", "vendor/lib/camera.lib": ""}
    )
    notes = cuweld("adopt", tmp_path).stderr
    assert "UseOfMfc was not carried over" in notes
    assert "LibraryPath" not in notes
    lists = (tmp_path / "CMakeLists.txt").read_text()
    assert "vendor/lib" in lists
    assert "$<PLATFORM_ID:Windows>:_UNICODE>" in lists

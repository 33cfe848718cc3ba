import shlex

import pytest

from harness import MODULES, NEW_CMAKE, OLD_CMAKE, PROGRAM, Project, run


def test_flags_for_each_configuration(project):
    project.write().configure("-DCMAKE_BUILD_TYPE=Debug")
    assert {"-G", "-g"} <= set(project.command().split())
    assert "-lineinfo" not in project.command()
    project.configure("-DCMAKE_BUILD_TYPE=Release")
    assert "-lineinfo" in project.command()
    assert "-G" not in project.command().split()
    assert "-lineinfo" not in project.command("main.c")


@pytest.mark.parametrize("cmake", [OLD_CMAKE, NEW_CMAKE], ids=["3.25", "4.5"])
def test_host_flags_are_wrapped(project, cmake):
    project.cmake = cmake
    project.write("""
        add_compile_options(-Wall -Werror -pedantic -march=x86-64 -fno-math-errno)
        add_library(warnings INTERFACE)
        target_compile_options(warnings INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-Wextra;-Wshadow>")
        add_library(kernels STATIC kernel.cu main.c)
        cuweld_use_cuda(kernels)
        target_link_libraries(kernels PRIVATE warnings)
        target_compile_options(kernels PRIVATE -Wformat=2 -fsanitize=null,bounds
          "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler;-Wvla;--fmad=false;-ftz=true>")
    """).configure()
    assert "warning" not in project.build()
    words = shlex.split(project.command())
    wrapped = {word.removeprefix("-Xcompiler=") for word in words if word.startswith("-Xcompiler=")}
    assert {"-Wall", "-Werror", "-Wextra", "-Wshadow", "-Wformat=2", "-march=x86-64"} <= wrapped
    # This one is nvcc's own, and the modules add it for CUDA 12.8 and 12.9.
    words = [word for word in words if word != "-Wno-deprecated-gpu-targets"]
    assert [word for word in words if word.startswith(("-W", "-ped"))] == ["-Wvla"]
    assert words[words.index("-Wvla") - 1] == "-Xcompiler"
    assert "-ftz=true" in words
    assert {"-Wall", "-pedantic", "-Wshadow"} <= set(project.command("main.c").split())


def test_nvccs_own_werror_keeps_its_value(project):
    options = '"$<$<COMPILE_LANGUAGE:CUDA>:-Werror;all-warnings>"'
    project.write(PROGRAM + f"target_compile_options(kernels PRIVATE {options})").configure()
    assert "-Werror all-warnings" in project.command()


def test_paths_and_the_older_property(project):
    options = """
        target_compile_options(kernels PRIVATE -include ${PROJECT_SOURCE_DIR}/first.h)
        set_target_properties(kernels PROPERTIES COMPILE_FLAGS "-Wall -Werror")
    """
    project.write(PROGRAM + options, files={"first.h": ""}).configure()
    project.build()
    assert "-Xcompiler=-Werror" in project.command()


def test_plain_link_form_and_no_cxx_in_project(project):
    body = """
        add_library(kernels STATIC kernel.cu)
        target_link_libraries(kernels m)
        cuweld_use_cuda(kernels)
        add_executable(app main.c)
        cuweld_use_cuda(app)
        target_link_libraries(app kernels)
    """
    project.write(body, languages="C").configure()
    project.build()
    assert "headers 1" in project.output()


@pytest.mark.parametrize(
    ("enable", "body", "message"),
    [
        ("", PROGRAM, "needs cuweld_enable_cuda() first"),
        ("cuweld_enable_cuda(MAYBE)", "", "unknown arguments: MAYBE"),
        ("cuweld_enable_cuda()", "cuweld_use_cuda(nothing)", "'nothing', which is not a target"),
        ("cuweld_enable_cuda()", "cuweld_add_test(NAME x)", "needs both NAME and COMMAND"),
    ],
)
def test_misuse_is_explained(project, enable, body, message):
    assert message in project.write(body, enable=enable).configure(status=1)


@pytest.mark.parametrize("folder", ["a,b", "it's", "a$b", "a|b"])
def test_unbuildable_path_is_refused_and_a_symlink_gets_round_it(tmp_path, folder):
    log = Project(tmp_path / folder).write().configure(status=1)
    assert "nvcc cannot build with the source path" in log
    assert "symlink" in log
    if folder == "a,b":
        (tmp_path / "plain").symlink_to(tmp_path / folder)
        project = Project(tmp_path / "plain")
        project.configure("--fresh")
        project.build()


@pytest.mark.platforms
def test_dlls_are_copied_beside_a_windows_program(project):
    body = f"""
        include("{MODULES}/detail/windows.cmake")
        add_library(helper SHARED helper.c)
        set_target_properties(helper PROPERTIES RUNTIME_OUTPUT_DIRECTORY elsewhere)
        add_library(CUDA::cublas INTERFACE IMPORTED)
        add_executable(app app.c)
        target_link_libraries(app PRIVATE helper CUDA::cublas)
        set_property(GLOBAL PROPERTY _cuweld_toolkit_root ${{PROJECT_SOURCE_DIR}}/toolkit)
        _cuweld_copy_dlls(app)
    """
    files = {
        "helper.c": "int helper(void) { return 0; }",
        "app.c": "int helper(void); int main(void) { return helper(); }",
        "toolkit/bin/x64/cublas64_13.dll": "",
        "toolkit/bin/x86_64/cublasLt64_13.dll": "",
        "toolkit/bin/x64/cufft64_12.dll": "",
    }
    project.write(body, enable="", languages="C", files=files)
    project.configure("-DCMAKE_SYSTEM_NAME=Windows", CC="x86_64-w64-mingw32-gcc-posix")
    project.build("--target", "app")
    beside = {path.name for path in project.build_folder.glob("*.dll")}
    assert beside == {"libhelper.dll", "cublas64_13.dll", "cublasLt64_13.dll"}
    assert "libhelper.dll" in run("objdump", "-p", project.build_folder / "app.exe").text

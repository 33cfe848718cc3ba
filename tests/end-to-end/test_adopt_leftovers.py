"""What adopt makes of the traces that editors, archives and Windows leave in a project."""

import pytest

from harness import NEW_CMAKE, cuweld, run, write_files

MAIN = "int main() {}\n"


def adopt(folder, files):
    """The notes, and the new CMakeLists.txt."""
    write_files(folder, files)
    notes = cuweld("adopt", folder, status=None).stderr
    return notes, (folder / "CMakeLists.txt").read_text()


def project(items):
    return f"""<Project>
      <ItemGroup><ProjectConfiguration Include="Release|x64"/></ItemGroup>
      <ItemGroup>{items}</ItemGroup>
    </Project>"""


def test_each_standard_of_visual_studio_and_a_compiled_header_build(tmp_path):
    settings = {
        "a.cpp": 'LanguageStandard="stdcpplatest"',
        "b.cpp": 'LanguageStandard="stdcpp23"',
        "c.cpp": 'LanguageStandard="Default"',
        "d.cpp": 'AdditionalOptions="/std:c++23preview"',
        "e.c": 'LanguageStandard_C="stdc11"',
        "f.c": 'LanguageStandard_C="stdc17"',
        "g.c": 'LanguageStandard_C="stdclatest"',
        "h.c": 'AdditionalOptions="/std:clatest"',
    }
    items = "".join(f'<ClCompile Include="{name}" {one}/>' for name, one in settings.items())
    files = dict.fromkeys(settings, "") | {
        "a.cpp": "consteval int zero() { return 0; }\nint f();\nint main() { return f(); }\n",
        "k.cuh": "__global__ void k() {}\nint f() { return 0; }\n",
        "p.vcxproj": project(items + '<CudaCompile Include="k.cuh"/>'),
    }
    _, lists = adopt(tmp_path, files)
    assert "/std:c++23" not in lists
    run(NEW_CMAKE, "--preset", "release", "-DCMAKE_CUDA_ARCHITECTURES=75", cwd=tmp_path)
    run(NEW_CMAKE, "--build", "build/release", cwd=tmp_path)


def test_nvcc_gets_no_drafts_name_for_a_standard(tmp_path):
    makefile = "app:\n\tnvcc -c -Xcompiler -std=c++0x a.cu\n\tnvcc -std=c++17 a.o b.cu -o app\n"
    _, lists = adopt(tmp_path, {"Makefile": makefile, "a.cu": MAIN, "b.cu": ""})
    assert "-std=c++11" in lists


def test_a_list_in_one_argument_is_parted_only_if_an_item_changes(tmp_path):
    old = """cmake_minimum_required(VERSION 3.18)
        project(p CUDA)
        set(SDL_LIBRARY "${TOP}/SDL2.lib;m;winmm.lib")
        add_executable(app k.cu)
        target_link_libraries(app ${SDL_LIBRARY} "dl;rt")
    """
    _, lists = adopt(tmp_path, {"CMakeLists.txt": old, "k.cu": MAIN})
    assert '${TOP}/SDL2.lib,SDL2>" "m" $<$<PLATFORM_ID:Windows>:winmm.lib>)' in lists
    assert '"dl;rt"' in lists


@pytest.mark.parametrize(
    ("source", "header", "piece"),
    [
        ('#include "Lua/lua.h"', {"Lua/lua.h": "void* lua_newuserdatauv();"}, "lua5.4"),
        ("#include <scotch.h>", {}, "scotcherr"),
        ("#include <OpenNI.h>", {}, "/usr/include/openni2"),
        ("#include <hdf5.h>\n#include <mpi.h>\nauto f = H5Pset_fapl_mpio;", {}, "hdf5-openmpi"),
        ("#include <iconv.h>", {"inc/iconv.h": "#define _LIBICONV_VERSION 1"}, "-idirafter"),
    ],
)
def test_a_header_leads_to_the_library_of_linux(tmp_path, source, header, piece):
    items = '<CudaCompile Include="k.cu" AdditionalIncludeDirectories="inc"/>'
    files = header | {"k.cu": f"{source}\n{MAIN}", "p.vcxproj": project(items)}
    assert piece in adopt(tmp_path, files)[1]


def test_recipes_with_spaces_are_read_as_if_they_had_tabs(tmp_path):
    makefile = (
        "app: k.o\n    nvcc $^ \\\n      -o $@\n    @echo done: $@\n\n"
        "k.o: k.cu\n  ifndef X\n    $(NVCC) -DN=1 -c $<\n  endif\n"
        "NVCC = nvcc\n"
    )
    notes, lists = adopt(tmp_path, {"Makefile": makefile, "k.cu": MAIN})
    assert "as if they had tabs: Makefile" in notes
    assert "N=1" in lists
    assert (tmp_path / "Makefile").read_text() == makefile


def test_indented_statements_are_no_recipes(tmp_path):
    makefile = (
        "all: app\n  F = -DKEPT\nother:\n  $(info hello)\n"
        "define TEXT\na: b\n  words\nendef\n"
        "last:\n  app: k.cu\n\tnvcc $(F) $< -o $@\n"
    )
    notes, lists = adopt(tmp_path, {"Makefile": makefile, "k.cu": MAIN})
    assert "tabs" not in notes
    assert "KEPT" in lists


def test_a_copy_in_an_archive_is_not_taken_for_a_missing_source(tmp_path):
    makefile = "all:\n\tnvcc k.cu -o app\n\tnvcc old.cu -o old\n"
    files = {"k.cu": MAIN, "a.h": "", "archive/old.cu": '#include "./a.h"\n' + MAIN}
    notes, _ = adopt(tmp_path, files | {"Makefile": makefile})
    assert "not there: old (old.cu)" in notes


def test_eigen_gets_a_version_beside_nvccs_macro(tmp_path):
    source = "#include <Eigen/Core>\n#ifdef __NVCC__\n#endif\n" + MAIN
    files = {"Makefile": "app:\n\tnvcc m.cpp k.cu -o app\n", "m.cpp": source, "k.cu": ""}
    assert "__CUDACC_VER_MAJOR__" in adopt(tmp_path, files)[1]


@pytest.mark.parametrize(("body", "is_separable"), [("", False), ("helper();", True)])
def test_only_a_used_device_function_needs_a_device_link(tmp_path, body, is_separable):
    files = {
        "a.cu": f"__device__ void helper();\n__global__ void k() {{ {body} }}\n{MAIN}",
        "b.cu": "__device__ void helper() {}\n",
        "p.vcxproj": project('<CudaCompile Include="a.cu;b.cu"/>'),
    }
    assert ("SEPARABLE" in adopt(tmp_path, files)[1]) == is_separable


def test_a_cmake_project_gets_the_folders_that_only_linux_needs(tmp_path):
    files = {
        "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
            project(p CUDA)
            include_directories(sdl)
            add_executable(app src/k.cu)
        """,
        "src/k.cu": '#include <SDL.h>\n#include "gui/view.h"\n' + MAIN,
        "src/gui/view.h": '#include "nodes/node.h"\n',
        "src/nodes/node.h": "",
        "sdl/SDL.h": "",
        "sdl/SDL_config.h": "#define SDL_config_windows_h_\n",
    }
    _, lists = adopt(tmp_path, files)
    assert "include_directories(SYSTEM /usr/include/SDL2)" in lists
    assert "${PROJECT_SOURCE_DIR}/src" in lists

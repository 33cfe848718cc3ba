"""A CMake project that only its author's machine could build is built here, by each generator."""

import pytest

from harness import NEW_CMAKE, OLD_CMAKE, WITHOUT_TOOLKIT, cuweld, run, write_files

FROM_WINDOWS = r"""
cmake_minimum_required(VERSION 2.8)
project(waves CXX)
find_package(CUDA REQUIRED)
find_package(Unheard REQUIRED)
set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} /W3 /MP /DSEVEN=7")
list(APPEND CUDA_NVCC_FLAGS -Xcompiler /wd4819)
include_directories(C:/Users/ann/waves/inc)
file(GLOB_RECURSE SOURCES *.cu *.cpp)
cuda_compile(objects apart/b.cu OPTIONS -DAPART)
list(FILTER SOURCES EXCLUDE REGEX "apart/")
cuda_add_executable(app ${SOURCES} ${objects} gone.h)
target_link_libraries(app winmm.lib zlib.lib /no/such/libcurand.so)
add_custom_command(TARGET app POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy C:/bin/zlib.dll .)
"""
SOURCES = {
    "inc/h.h": 'int apart();\nstatic_assert(SEVEN == 7, "");\n',
    "a.cu": '#include <zlib.h>\n#include "h.h"\nint main() { return apart() + !zlibVersion(); }\n',
    "inc/dirent.h": "#include <windows.h>\n",
    "apart/b.cu": "#include <dirent.h>\nint apart() { return APART - 1; }\n",
    "CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=C:/Users/ann/waves\n",
}


@pytest.mark.parametrize(
    ("cmake", "preset", "generator"),
    [(OLD_CMAKE, "release", "Unix Makefiles"), (NEW_CMAKE, "emu", "Ninja Multi-Config")],
)
def test_a_project_from_windows_builds(tmp_path, cmake, preset, generator):
    write_files(tmp_path, SOURCES | {"CMakeLists.txt": FROM_WINDOWS})
    cuweld("adopt", tmp_path)
    machine = WITHOUT_TOOLKIT if preset == "emu" else {}
    run(cmake, "--preset", preset, "-G", generator, cwd=tmp_path, **machine)
    run(cmake, "--build", f"build/{preset}", cwd=tmp_path, **machine)
    (program,) = (tmp_path / "build").rglob("app")
    run(program)


def test_a_kernel_template_is_launched_from_another_file(tmp_path):
    template = "template <int N> __global__ void fill()"
    files = {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.18)\nproject(p CXX CUDA)\n"
        "add_executable(app a.cu b.cu)\n",
        "a.cu": template + ";\nint main() { fill<1><<<1, 1>>>(); }\n",
        "b.cu": template + " {}\ntemplate __global__ void fill<1>();\n",
    }
    write_files(tmp_path, files)
    cuweld("adopt", tmp_path)
    run(NEW_CMAKE, "--preset", "release", "-DCMAKE_CUDA_ARCHITECTURES=90", cwd=tmp_path)
    run(NEW_CMAKE, "--build", "build/release", cwd=tmp_path)

"""What old projects took for granted of their compilers, their folders and Visual Studio."""

from harness import NEW_CMAKE, cuweld, run, write_files

IN_A_SUBFOLDER = r"""cmake_minimum_required(VERSION 2.8)
project(old C CXX)
find_package(CUDA REQUIRED)
execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpversion OUTPUT_VARIABLE version)
string(REGEX MATCHALL "[0-9]+" parts ${version})
list(GET parts 1 minor)
file(WRITE ${CMAKE_BINARY_DIR}/made.h "int kernels();\n")
include_directories(${CMAKE_CURRENT_BINARY_DIR})
cuda_add_executable(app ${CMAKE_SOURCE_DIR}/m.cpp k.cu)
add_custom_command(TARGET app POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_SOURCE_DIR}/shaders shaders)
"""
HOST_CODE = """#include "made.h"
int late();
static int late() { return 0; }
const char narrowed[] = {0, 213};
int main() { return kernels() + late() + narrowed[0]; }
"""
KERNELS = """#include <algorithm>
__global__ void k(int* x) { *x = std::min(*x, 1); }
int kernels() { return 0; }
"""


def test_an_old_project_in_a_subfolder_builds(tmp_path):
    files = {"src/CMakeLists.txt": IN_A_SUBFOLDER, "src/m.cpp": HOST_CODE, "src/k.cu": KERNELS}
    write_files(tmp_path, files)
    assert "-fpermissive" in cuweld("adopt", tmp_path, status=None).stderr
    run(NEW_CMAKE, "--preset", "release", "-DCMAKE_CUDA_ARCHITECTURES=75", cwd=tmp_path)
    run(NEW_CMAKE, "--build", "build/release", cwd=tmp_path)


def test_glews_old_variable_is_set_and_a_repeated_note_comes_once(tmp_path):
    lists = """cmake_minimum_required(VERSION 3.1)
        project(p)
        find_package(CUDA REQUIRED)
        find_package(GLEW)
        list(APPEND CUDA_NVCC_FLAGS -std=c++11)
        list(APPEND CUDA_NVCC_FLAGS_DEBUG -std=c++11)
        cuda_add_executable(app k.cu)
        target_link_libraries(app ${GLEW_LIBRARY})
    """
    write_files(tmp_path, {"CMakeLists.txt": lists, "k.cu": "#include <thrust/sort.h>\n"})
    notes = cuweld("adopt", tmp_path).stderr
    assert notes.count("was raised") == 1
    assert "CMakeLists.txt:5" in notes
    assert "CMakeLists.txt:6" in notes
    assert "set(GLEW_LIBRARY ${GLEW_LIBRARIES})" in (tmp_path / "CMakeLists.txt").read_text()


def adopted_lists(folder, items, sources):
    project = f"""<Project>
      <ItemGroup><ProjectConfiguration Include="Release|x64"/></ItemGroup>
      <ItemGroup>{items}</ItemGroup>
    </Project>"""
    write_files(folder, sources | {"p.vcxproj": project})
    cuweld("adopt", folder)
    return (folder / "CMakeLists.txt").read_text()


def test_a_second_main_that_was_moved_away_stays_out(tmp_path):
    items = """<CudaCompile Include="k.cu" Condition="'$(MSBuildVersion)' &gt;= '16.0'"/>
        <ClCompile Include="serial.cpp"/>"""
    main = "int main() {}\n"
    lists = adopted_lists(tmp_path, items, {"k.cu": main, "cpu/serial.cpp": main})
    assert "k.cu" in lists
    assert "serial.cpp" not in lists


def test_the_only_main_is_compiled_though_it_has_no_build_step(tmp_path):
    items = '<CudaCompile Include="blank.cu"/><None Include="m.cpp"/>'
    main = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n"
    assert "m.cpp" in adopted_lists(tmp_path, items, {"blank.cu": "", "m.cpp": main})


def test_intrinsics_get_the_option_that_gcc_needs(tmp_path):
    source = "#include <immintrin.h>\n__m256i f(__m256i a) { return _mm256_add_epi32(a, a); }"
    sources = {"a.cpp": source, "k.cu": "int main() {}"}
    lists = adopted_lists(
        tmp_path, '<ClCompile Include="a.cpp"/><CudaCompile Include="k.cu"/>', sources
    )
    assert "-mavx2" in lists
    assert "-mavx512f" not in lists

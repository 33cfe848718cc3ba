import pytest

from harness import KERNEL, MAIN, WITHOUT_TOOLKIT, cuweld, write_files

ECHO = """
    #include <cstdio>
    __global__ void hello() { printf("thread %d\\n", threadIdx.x); }
    int main(int argc, char** argv) {
      hello<<<1, 2>>>();
      cudaDeviceSynchronize();
      for (int i = 1; i < argc; ++i) printf("<%s>", argv[i]);
      return 5;
    }
"""


def test_one_file_gets_its_arguments_and_gives_its_status(tmp_path):
    write_files(tmp_path, {"a b.cu": ECHO})
    result = cuweld("run", "a b.cu", "--", "--on", "[x,y]", cwd=tmp_path, status=5)
    assert result.stdout == "thread 0\nthread 1\n<--on><[x,y]>"
    assert "with the emulator" in result.stderr
    assert "$ cuweld emulate -- nvcc" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a b.cu"]


def test_a_new_project_runs_with_no_toolkit(tmp_path):
    cuweld("new", tmp_path / "demo")
    result = cuweld("run", cwd=tmp_path / "demo", **WITHOUT_TOOLKIT)
    assert "$ cmake --preset emu" in result.stderr
    assert "match" in result.stdout
    assert "cmake" not in result.stdout
    assert "demo_test" in cuweld("run", "demo", "--target", "x", cwd=tmp_path, status=2).stderr


def test_a_plain_cmake_project_with_two_programs(tmp_path):
    lists = """
        cmake_minimum_required(VERSION 3.18)
        project(plain LANGUAGES C CUDA)
        find_package(CUDAToolkit)
        link_libraries(CUDA::cudart_static)
        add_executable(one main.c kernel.cu)
        add_executable(two echo.cu)
    """
    files = {"CMakeLists.txt": lists, "main.c": MAIN, "kernel.cu": KERNEL, "echo.cu": ECHO}
    write_files(tmp_path, files)
    assert "--target: one, two" in cuweld("run", tmp_path, status=2).stderr
    assert "answer 42" in cuweld("run", tmp_path, "--target", "one").stdout


def test_a_failed_build_gives_1(tmp_path):
    write_files(tmp_path, {"bad.cu": "int main() { oops; }"})
    assert "bad.cu:1" in cuweld("run", "bad.cu", cwd=tmp_path, status=1).stderr


def test_a_missing_compiler_is_named_with_its_package(tmp_path):
    lists = """
        cmake_minimum_required(VERSION 3.25)
        project(orbit LANGUAGES NONE)
        set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
        set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
        enable_language(Fortran)
    """
    write_files(tmp_path, {"CMakeLists.txt": lists})
    assert "apt install gfortran" in cuweld("run", tmp_path, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "there is no 'nothing'"),
        (["main.c"], "is not a .cu file"),
        ([], "cuweld adopt"),
        (["k.cu", "--on", "gpu"], "leave out --on gpu"),
        (["k.cu", "--on", "tpu"], "--on"),
    ],
)
def test_refusals(tmp_path, arguments, message):
    write_files(tmp_path, {"main.c": MAIN, "k.cu": ECHO})
    assert message in cuweld("run", *arguments, cwd=tmp_path, status=2).stderr


def test_a_project_runs_again_after_a_move(tmp_path):
    cuweld("new", tmp_path / "demo")
    cuweld("run", tmp_path / "demo", "--on", "cpu")
    moved = (tmp_path / "demo").rename(tmp_path / "moved")
    assert "results match" in cuweld("run", moved, "--on", "cpu").stdout

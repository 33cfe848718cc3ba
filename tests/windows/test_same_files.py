"""cuweld.exe writes the very bytes that cuweld writes on Linux."""

import pytest
from test_adopt import visual_studio_tree
from wine_cuweld import WITH_LIBCLANG

from harness import KERNEL, MAIN, cuweld, snapshot, write_files

pytestmark = pytest.mark.platforms

GEMM = [
    "gemm(const float a[m][k], const float b[k][n], float c[m][n], int m, int n, int k)",
    "--body",
    'c[i][j] = a[i][0] * b[0][j]; // "größer" \\ 大',
]


@pytest.fixture
def compare(exe, home, tmp_path):
    """Runs the commands on both systems, each in a folder that `prepare` has filled."""
    # Added code is formatted where there is a clang-format, so Linux is given none either.
    (tmp_path / "bin").mkdir()
    for tool in ("python3", "make"):
        (tmp_path / "bin" / tool).symlink_to(f"/usr/bin/{tool}")

    def run(*commands, prepare=lambda folder: None):
        linux, windows = tmp_path / "linux/demo", home / "Müller 项目 😀/demo"
        for folder in (linux, windows):
            folder.mkdir(parents=True)
            prepare(folder)
        for command in commands:
            cuweld(*command, cwd=linux, PATH=tmp_path / "bin")
            exe(*command, cwd=windows, **WITH_LIBCLANG)
        assert snapshot(windows) == snapshot(linux)
        return windows

    return run


@pytest.mark.parametrize("kind", ["c", "cpp", "fortran", "library", "mpi", "python"])
def test_kinds_with_an_added_kernel(compare, kind):
    compare(["new", ".", "--kind", kind], ["add", "kernel", *GEMM])


def test_a_struct_that_crosses_into_fortran(compare):
    def prepare(folder):
        cuweld("new", folder, "--kind", "fortran", "--bare")
        write_files(
            folder, {"include/demo/cell.h": "#pragma once\ntypedef struct { int age; } Cell;"}
        )

    folder = compare(["add", "kernel", "grow(Cell c[n], int n)"], prepare=prepare)
    assert "Cell" in (folder / "src/grow_kernel.f90").read_text()


def test_an_adopted_solution(compare):
    compare(["adopt"], prepare=lambda folder: visual_studio_tree(folder, "utf-16"))


def test_an_adopted_solution_with_a_library_that_brings_a_makefile(compare):
    def prepare(folder):
        visual_studio_tree(folder)
        write_files(folder / "vendor", {"Makefile": "z.o: z.c\n\tcc -c $<", "z.c": "int z;"})

    compare(["adopt"], prepare=prepare)


def test_adopted_loose_files_whose_names_are_not_ascii(compare):
    def prepare(folder):
        write_files(folder, {"源/核.cu": KERNEL, "größe.h": "", "Main Program/main.c": MAIN})
        # As Visual Studio saves a file in western Europe. No string of it may stop the program.
        (folder / "ansi.c").write_bytes('#include "größe.h"\nint answer(void);'.encode("cp1252"))

    assert "源/核.cu" in (compare(["adopt"], prepare=prepare) / "CMakeLists.txt").read_text()


def test_an_adopted_cmake_project_and_a_binding(compare):
    files = {
        "CMakeLists.txt": """
            cmake_minimum_required(VERSION 2.8)
            project(p)
            find_package(CUDA REQUIRED)
            file(GLOB_RECURSE kernels src/*.cu)
            cuda_add_executable(app main.c ${kernels})
            add_subdirectory(tools)
        """,
        "tools/CMakeLists.txt": "cuda_add_library(tool ../src/deep/k.cu)",
        "src/deep/k.cu": KERNEL,
        "main.c": MAIN,
        "api.h": "#include <stddef.h>\n#include <stdint.h>\nlong f(size_t n, int64_t* x, float y);",
    }
    compare(["adopt"], ["bind", "api.h"], prepare=lambda folder: write_files(folder, files))

"""clang as the CUDA compiler."""

import re

import pytest

from harness import (
    KERNEL,
    NEW_CMAKE,
    NEWEST_TOOLKIT,
    OLD_CMAKE,
    PROGRAM,
    WHEEL_TOOLKIT,
    conda_toolkit,
    cuweld,
    run,
    workflow,
)

pytestmark = pytest.mark.platforms

EVERYTHING = """
    add_library(base STATIC base.cu)
    cuweld_use_cuda(base SEPARABLE)
    target_link_libraries(kernels PRIVATE base)
    target_sources(app PRIVATE magic.c)
    cuweld_embed_kernels(app NAME code SOURCE alone.cu)
    cuweld_embed_kernels(kernels NAME ptx SOURCE alone.cu FORMAT ptx)
    cuweld_kernel_budget(app REGISTERS 64)
"""
FILES = {
    "base.cu": "__device__ int base() { return 42; }",
    "kernel.cu": "__device__ int base();\n" + KERNEL.replace("42", "base()"),
    "alone.cu": "__global__ void alone(int* x) { *x = 1; }",
    "magic.c": '#include "code.h"\nint magic(void) { return code[0]; }',
}


@pytest.mark.parametrize(
    ("clang", "version", "cmake"),
    [
        ("clang++-22", "13.0", OLD_CMAKE),
        ("clang++-22", "13.5", NEW_CMAKE),
        ("clang++-19", "12.9", NEW_CMAKE),
    ],
)
def test_separable_code_embedding_and_the_budget(project, clang, version, cmake):
    root = {"13.0": WHEEL_TOOLKIT, "13.5": NEWEST_TOOLKIT}.get(version) or conda_toolkit(version)
    project.cmake = cmake
    project.write(PROGRAM + EVERYTHING, files=FILES)
    log = project.configure("-DCUWELD_WARNINGS=ON", CUDACXX=clang, CUDAToolkit_ROOT=root)
    assert re.search(rf"cuweld: clang [\d.]+ with CUDA {version}", log)
    assert "Warning" not in log
    report = project.build("--target", "app", "kernel-report")
    assert "warning:" not in report
    assert "  alone(int*)\n" in report
    assert "  set(int*)\n" in report
    assert "nv_fatbin" in run("objdump", "-h", project.build_folder / "app").stdout
    assert r"\x50\xed\x55\xba" in next(project.build_folder.glob("**/code-*.c")).read_text()
    project.check_answer()
    assert ("--cuda-include-ptx=sm_" in project.command("alone.cu")) == (clang == "clang++-22")


def test_separable_code_in_c_and_fortran_programs(tmp_path):
    cuweld("new", tmp_path / "demo", "--sample", "device-link")
    log = workflow(tmp_path / "demo", "release", CUDACXX="clang++-22")
    assert "cuweld: clang 22" in log
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log


def test_a_pair_that_cannot_work_is_explained(project):
    project.write()
    log = project.configure(CUDACXX="clang++-19", CUDAToolkit_ROOT=WHEEL_TOOLKIT, status=1)
    assert "clang++-19 cannot compile a kernel with CUDA 13.0" in log
    assert "a toolkit no newer than 12.5" in log
    log = project.configure(CUDACXX="clang++-19", CUDAARCHS="120", status=1)
    assert "take that architecture out" in log

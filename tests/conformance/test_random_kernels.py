"""Random kernels must give the same results in loops as on fibers, and as a GPU does.

CUWELD_TEST_SEEDS=N tries N more programs of each kind, which takes a quarter of a minute each.
"""

import os

import pytest
from random_kernels import program

from harness import HAS_GPU, NVCC, REPOSITORY, emulate, run, write_files

FOLDER = REPOSITORY / "tests/conformance"
KERNELS = 40
MORE_SEEDS = range(100, 100 + int(os.environ.get("CUWELD_TEST_SEEDS", "0")))


@pytest.mark.parametrize(
    ("compiler", "seed"),
    [
        ("g++", 1),
        ("g++", 4),
        pytest.param("clang++", 2, marks=pytest.mark.platforms),
        pytest.param("clang++", 8, marks=pytest.mark.platforms),
        *((compiler, seed) for seed in MORE_SEEDS for compiler in ("g++", "clang++")),
    ],
)
def test_loops_and_fibers_agree(tmp_path, compiler, seed):
    write_files(tmp_path, {"random.cu": program(seed, KERNELS)})
    built = emulate("nvcc", "-v", "-w", "-ccbin", compiler, "-I", FOLDER, "random.cu", cwd=tmp_path)
    assert built.stderr.count(" runs in loops") >= KERNELS / 3
    on_fibers = run(tmp_path / "a.out", CUWELD_FIBERS=1).stdout
    assert len(on_fibers.splitlines()) == KERNELS
    assert run(tmp_path / "a.out").stdout == on_fibers


@pytest.mark.skipif(not HAS_GPU, reason="it needs a GPU")
@pytest.mark.parametrize("seed", [1, 2, 4, 8, *MORE_SEEDS])
def test_a_gpu_agrees(tmp_path, seed):
    write_files(tmp_path, {"random.cu": program(seed, KERNELS)})
    run(NVCC, "-w", "-arch=native", "-I", FOLDER, "random.cu", "-o", "on_gpu", cwd=tmp_path)
    emulate("nvcc", "-w", "-I", FOLDER, "random.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == run(tmp_path / "on_gpu").stdout

"""The emulator must print what a real GPU did. scripts/record-conformance records that."""

from pathlib import Path

import pytest

from harness import EMULATOR, REPOSITORY, emulate, run

HERE = Path(__file__).parent
PROGRAMS = sorted(path.name for path in HERE.iterdir() if path.suffix in (".c", ".cu"))
LIBRARIES = ("cublas", "cufft", "curand", "cusparse")
PLATFORMS = pytest.mark.platforms


def check(tmp_path, name, *flags, threads=(None,)):
    # A program that needs a library is named after it, as cublas_batched.cu is.
    libraries = [f"-l{library}" for library in LIBRARIES if name.startswith(library)]
    emulate(
        "nvcc", "--extended-lambda", *flags, HERE / name, *libraries, "-o", tmp_path / "program"
    )
    expected = (HERE / "expected" / name).with_suffix(".txt").read_text()
    for count in threads:
        assert run(tmp_path / "program", CUWELD_THREADS=count).stdout == expected


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize(
    ("compiler", "level"),
    [
        ("g++", "-O2"),
        pytest.param("clang++", "-O2", marks=PLATFORMS),
        pytest.param("g++", "-O0", marks=PLATFORMS),
    ],
)
def test_prints_what_the_gpu_did(tmp_path, name, compiler, level):
    check(tmp_path, name, "-ccbin", compiler, level, threads=(1, 4))


@PLATFORMS
@pytest.mark.parametrize("name", ["architecture.cu", "variables.cu", "warps.cu"])
@pytest.mark.parametrize("flags", [("-ccbin", "clang++", "-O0"), ("-rdc=true", "-O0")])
def test_other_ways_to_compile(tmp_path, name, flags):
    check(tmp_path, name, *flags)


@PLATFORMS
def test_the_fibers_that_other_processors_use(tmp_path):
    sources = sorted((REPOSITORY / "emulator/runtime").glob("*.cpp"))
    portable = "-DCUWELD_PORTABLE_FIBERS"
    folders = ["-I", REPOSITORY / "emulator", "-I", EMULATOR / "include"]
    runtime = tmp_path / "runtime.o"
    run("g++", "-std=c++20", portable, *folders, "-r", "-nostdlib", *sources, "-o", runtime)
    for name in ("barriers.cu", "warps.cu"):
        check(tmp_path, name, portable, runtime)

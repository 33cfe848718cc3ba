"""The emulator must print what a real GPU did. scripts/record-conformance records that."""

import pytest

from harness import (
    CONFORMANCE_PROGRAMS,
    EMULATOR,
    REPOSITORY,
    conformance_arguments,
    emulate,
    printed_on_gpu,
    run,
    write_files,
)

PLATFORMS = pytest.mark.platforms


def check(tmp_path, name, *flags, threads=(None,)):
    emulate("nvcc", *flags, *conformance_arguments(name), "-o", tmp_path / "program")
    for count in threads:
        assert run(tmp_path / "program", CUWELD_THREADS=count).stdout == printed_on_gpu(name)
    assert run(tmp_path / "program", CUWELD_FIBERS=1).stdout == printed_on_gpu(name)


@pytest.mark.parametrize("name", CONFORMANCE_PROGRAMS)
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
    write_files(tmp_path, {"all.cpp": "".join(f'#include "{source}"\n' for source in sources)})
    run("g++", "-std=c++20", "-w", portable, *folders, "-c", tmp_path / "all.cpp", "-o", runtime)
    for name in ("barriers.cu", "warps.cu"):
        check(tmp_path, name, portable, runtime)

"""Programs for the samples' headers and for Windows, which check their results once they are fixed."""

import re
import shutil

import pytest

from harness import CCCL, HAS_GPU, NVCC, PLAIN_NVCC, REPOSITORY, cuweld, emulate, run, snapshot

SAMPLES = ["samples/main.cpp", "samples/timer.c", "samples/kernels.cu"]
PARTS = REPOSITORY / "generator/diagnose/compat"
STRICT = ["-Wall", "-Wextra", "-Werror", "-fsyntax-only"]
MINGW = "x86_64-w64-mingw32-g++"


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixed") / "old-headers"
    shutil.copytree(REPOSITORY / "tests/trees/old-headers", folder)
    cuweld("check", "--fix", cwd=folder)
    return folder


@pytest.fixture
def every_part(tmp_path):
    """All the parts at once, with each file after those that it uses."""
    first = ["samples_errors.h", "samples_arguments.h", "samples_files.h", "samples_images.h"]
    others = {path.name for path in PARTS.glob("samples_*.h")} - set(first)
    of_windows = [
        "windows_types.h",
        "windows_api.h",
        "windows_system.h",
        "windows_locks.h",
        "microsoft_keywords.h",
        "microsoft_library.h",
        "microsoft_checked.h",
        "microsoft_numbers.h",
    ]
    names = [*first, *sorted(others), *of_windows]
    path = tmp_path / "parts.h"
    path.write_text("".join((PARTS / name).read_text() for name in names))
    return path


def test_nothing_is_left_to_fix(fixed):
    before = snapshot(fixed)
    assert "Found no mistake" in cuweld("check", "--fix", cwd=fixed).text
    assert snapshot(fixed) == before


def test_the_header_has_only_what_is_used(fixed):
    header = (fixed / "cuweld_compat.h").read_text()
    assert "sdkCreateTimer" in header
    assert not re.search("vector_uint4|shrLog|GL/|localtime", header)


def test_the_samples_program_is_right_on_the_emulator(fixed, tmp_path):
    program = tmp_path / "program"
    assert emulate("nvcc", *SAMPLES, "-o", program, cwd=fixed).text == ""
    assert run(program, cwd=tmp_path).text == "checked\n"
    failure = run(program, "--fail", cwd=tmp_path, status=1).stderr
    assert re.search(r"kernels\.cu:\d+: cudaSetDevice\(99\): .*invalid device", failure)


@pytest.mark.skipif(not HAS_GPU, reason="needs a GPU")
def test_the_samples_program_is_right_on_a_gpu(fixed, tmp_path):
    run(NVCC, *SAMPLES, "-o", tmp_path / "program", cwd=fixed, **PLAIN_NVCC)
    assert run(tmp_path / "program", cwd=tmp_path).text == "checked\n"


def test_the_windows_program_is_right_on_linux(fixed, tmp_path):
    program = tmp_path / "program"
    assert run("g++", "-O1", "studio/main.cpp", "-o", program, cwd=fixed).text == ""
    assert run(program, stdin="k").text == "checked\n"


@pytest.mark.parametrize("compiler", ["gcc -xc -std=c99", "gcc -xc", "g++ -xc++ -std=c++11"])
def test_every_part_compiles_for_the_host(every_part, compiler):
    run(*compiler.split(), *STRICT, "-isystem", CCCL / "include", every_part)


def test_every_part_compiles_as_cuda(every_part, tmp_path):
    source = tmp_path / "parts.cu"
    source.write_text(f'#include "{every_part.name}"\n')
    flags = ["-Xcompiler=-Wall,-Wextra", "-c", source, "-o", tmp_path / "parts.o"]
    assert run(NVCC, *flags, **PLAIN_NVCC).text == ""


@pytest.mark.platforms
def test_the_fixed_code_still_compiles_for_windows(fixed, every_part):
    toolkit = ["-isystem", CCCL / "include"]
    run(MINGW, "-xc++", *STRICT, *toolkit, "-include", "windows.h", "-DNOMINMAX", every_part)
    run(MINGW, "-fsyntax-only", *toolkit, "samples/main.cpp", cwd=fixed)

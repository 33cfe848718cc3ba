"""The library, python and mpi kinds, and the samples."""

import re
import shutil

import pytest

from harness import (
    HAS_GPU,
    HIDE_TOOLKITS,
    NEW_CMAKE,
    OLD_CMAKE,
    PREFIX,
    REPOSITORY,
    SYSTEM_PATH,
    WITHOUT_TOOLKIT,
    cuweld,
    emulate,
    run,
    workflow,
)

SAMPLES = sorted(path.name for path in (REPOSITORY / "samples").iterdir() if path.is_dir())
CHOICES = [("--kind", kind) for kind in ("library", "python", "mpi")]
CHOICES += [pytest.param("--sample", name, marks=pytest.mark.platforms) for name in SAMPLES]


@pytest.mark.parametrize("preset", ["emu", pytest.param("release", marks=pytest.mark.platforms)])
@pytest.mark.parametrize(("flag", "choice"), CHOICES)
def test_workflow(tmp_path, flag, choice, preset):
    if choice == "fortran-heat" and not shutil.which("gfortran"):
        pytest.skip("there is no gfortran")
    cuweld("new", tmp_path / "a b/my-app", flag, choice)
    log = workflow(tmp_path / "a b/my-app", preset, OLD_CMAKE if preset == "emu" else NEW_CMAKE)
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log
    can_run = HAS_GPU if preset == "release" else choice != "embedded-kernels"
    assert ("(Skipped)" in log) != can_run


def test_list_shows_every_sample():
    assert re.findall(r"(?m)^(\S+) +sample  \S", cuweld("list").stdout) == SAMPLES


def test_a_plain_copy_uses_the_installed_cuweld(tmp_path):
    shutil.copytree(PREFIX / "share/cuweld/samples/pitched-matrix", tmp_path / "copy")
    assert "100% tests passed" in workflow(tmp_path / "copy", "emu")


def test_optional_cuda_passes_with_no_toolkit(tmp_path):
    cuweld("new", tmp_path / "p", "--sample", "optional-cuda")
    run(OLD_CMAKE, "-B", "b", HIDE_TOOLKITS, cwd=tmp_path / "p", PATH=SYSTEM_PATH)
    run(OLD_CMAKE, "--build", "b", cwd=tmp_path / "p", PATH=SYSTEM_PATH)
    assert "On the CPU: 256 of 256" in run(tmp_path / "p/b/optional-cuda").stdout


def test_the_makefile_builds_with_both_toolkits(tmp_path):
    cuweld("new", tmp_path / "p", "--sample", "plain-makefile")
    run("make", "test" if HAS_GPU else "squares", "clean", cwd=tmp_path / "p")
    assert "1000 of 1000" in cuweld("emulate", "--", "make", "test", cwd=tmp_path / "p").stdout


def test_the_library_exports_only_its_api(tmp_path):
    cuweld("new", tmp_path / "vec", "--kind", "library")
    run(OLD_CMAKE, "--preset", "release", cwd=tmp_path / "vec")
    run(OLD_CMAKE, "--build", "--preset", "release", "--target", "vec", cwd=tmp_path / "vec")
    symbols = run("nm", "-D", "--defined-only", tmp_path / "vec/build/release/libvec.so.0").stdout
    names = {line.split()[-1].removeprefix("vec_") for line in symbols.splitlines()}
    assert names == {"version", "status_text", "create", "read", "destroy", "add_scaled"}


@pytest.mark.platforms
def test_the_static_library_is_installed_and_used(tmp_path):
    cuweld("new", tmp_path / "vec", "--kind", "library")
    run(
        NEW_CMAKE,
        "--preset",
        "emu",
        "-DBUILD_SHARED_LIBS=OFF",
        "-GNinja Multi-Config",
        cwd=tmp_path / "vec",
        **WITHOUT_TOOLKIT,
    )
    assert "out of 6" in workflow(tmp_path / "vec", "emu")


@pytest.mark.platforms
def test_the_samples_take_calls_from_several_threads(tmp_path):
    heat, image = REPOSITORY / "samples/fortran-heat", REPOSITORY / "samples/image-filter"
    sources = [heat / "src/heat.cu", image / "src/kernels.cu", image / "src/filter.cpp"]
    flags = ["-std=c++17", "-I", heat / "include", "-I", image / "include", "-o", tmp_path / "both"]
    build = run if HAS_GPU else emulate
    build("nvcc", *flags, REPOSITORY / "tests/kernels/concurrent_samples.cu", *sources)
    assert run(tmp_path / "both").stdout == "0 results are wrong\n"

"""Every kind, with each toolkit and CMake. scripts/test-matrix runs the module tests so as well."""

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


@pytest.mark.platforms
@pytest.mark.parametrize(
    ("version", "cmake", "choice"),
    [
        ("12.0", OLD_CMAKE, ("--kind", "library")),
        ("12.0", NEW_CMAKE, ("--sample", "device-link")),
        ("12.9", OLD_CMAKE, ("--kind", "cpp")),
    ],
)
def test_older_toolkits(tmp_path, version, cmake, choice):
    cuweld("new", tmp_path / "demo", *choice)
    log = workflow(
        tmp_path / "demo",
        "release",
        cmake,
        CUDACXX=conda_toolkit(version) / "bin/nvcc",
        CUDAARCHS=70,
    )
    assert f"cuweld: CUDA {version}" in log
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log


@pytest.mark.platforms
@pytest.mark.parametrize(
    ("cmake", "choice"),
    [(OLD_CMAKE, ("--sample", "embedded-kernels")), (NEW_CMAKE, ("--sample", "device-link"))],
)
def test_the_newest_toolkit(tmp_path, cmake, choice):
    cuweld("new", tmp_path / "demo", *choice)
    log = workflow(tmp_path / "demo", "release", cmake, CUDACXX=NEWEST_TOOLKIT / "bin/nvcc")
    assert "cuweld: CUDA 13.5" in log
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log


@pytest.mark.platforms
def test_a_toolkit_that_drops_brackets_is_refused_in_such_a_path(tmp_path):
    cuweld("new", tmp_path / "demo [2]", "--name", "demo")
    nvcc = conda_toolkit("12.0") / "bin/nvcc"
    log = run(OLD_CMAKE, "-B", "b", cwd=tmp_path / "demo [2]", CUDACXX=nvcc, status=1).text
    assert "drops the brackets" in log


@pytest.mark.platforms
def test_a_kernel_launches_another_with_a_toolkit_from_pip(project):
    launching = KERNEL.replace("set<<<", "parent<<<").replace(
        'extern "C"', '__global__ void parent(int* x) { set<<<1, 1>>>(x); }\nextern "C"'
    )
    project.write(PROGRAM + "cuweld_use_cuda(kernels SEPARABLE)", files={"kernel.cu": launching})
    project.configure(CUDACXX=WHEEL_TOOLKIT / "bin/nvcc")
    project.build()
    project.check_answer()

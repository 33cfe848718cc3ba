"""Every kind, with each toolkit and CMake. scripts/test-matrix runs the module tests so as well."""

import pytest

from harness import NEW_CMAKE, OLD_CMAKE, conda_toolkit, cuweld, workflow


@pytest.mark.slow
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
    log = workflow(tmp_path / "demo", "release", cmake, CUDACXX=conda_toolkit(version) / "bin/nvcc")
    assert f"cuweld: CUDA {version}" in log

"""Builds for arm64, whose programs run here under qemu."""

import pytest

from harness import NEW_CMAKE, OLD_CMAKE, WITHOUT_TOOLKIT, assemble_cross_toolkit, cuweld, run

pytestmark = pytest.mark.platforms

TOOLCHAIN = """
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
"""


@pytest.fixture
def toolchain(tmp_path):
    (tmp_path / "arm64.cmake").write_text(TOOLCHAIN)
    return f"--toolchain={tmp_path}/arm64.cmake"


@pytest.mark.parametrize(
    ("cmake", "target_folder"), [(OLD_CMAKE, "sbsa-linux"), (NEW_CMAKE, "aarch64-linux")]
)
def test_a_kind_links_the_targets_runtime(tmp_path, toolchain, cmake, target_folder):
    nvcc = assemble_cross_toolkit(tmp_path / "toolkit", target_folder)
    folder = tmp_path / "demo"
    cuweld("new", folder, "--kind", "c")
    assert "Warning" not in run(cmake, "-B", "b", toolchain, cwd=folder, CUDACXX=nvcc).text
    log = run(cmake, "--build", "b", "--target", "demo", "-v", cwd=folder).text
    assert f"targets/{target_folder}/lib/libcudart_static.a" in log
    assert "aarch64" in run("file", folder / "b/demo").stdout
    log = run(cmake.with_name("ctest"), "-V", "-R", "program", cwd=folder / "b").text
    assert "Skipped: no usable CUDA device (no NVIDIA driver is installed)" in log


def test_what_cannot_work_is_explained(project, toolchain):
    log = project.write().configure(toolchain, status=1)
    assert "has no runtime for it: that would be in targets/sbsa-linux" in log
    log = project.configure(
        "--fresh", CC="aarch64-linux-gnu-gcc", CXX="aarch64-linux-gnu-g++", status=1
    )
    assert "has no runtime for it" in log
    log = project.configure("--fresh", toolchain, CUDAHOSTCXX="g++", status=1)
    assert "builds for x86_64" in log
    log = project.write("", enable="cuweld_enable_cuda(OPTIONAL)").configure("--fresh", toolchain)
    assert "building without CUDA: this is a build for aarch64" in log


def test_a_kinds_tests_pass_on_the_emulator_under_qemu(tmp_path, toolchain):
    folder = tmp_path / "demo"
    cuweld("new", folder, "--kind", "cpp", "--bare")
    total = (
        "total(const float x[n], float sum[1], int n)",
        "--reduce",
        "sum",
        "--body",
        "return x[i];",
    )
    cuweld("add", "kernel", *total, cwd=folder)
    options = {"cwd": folder, **WITHOUT_TOOLKIT}
    assert "runtime for aarch64" in run(NEW_CMAKE, "--preset", "emu", toolchain, **options).text
    assert "runtime for aarch64" not in run(NEW_CMAKE, "--preset", "emu", **options).text
    log = run(NEW_CMAKE, "--workflow", "--preset", "emu", **options).text
    assert "100% tests passed" in log
    assert "Skipped" not in log
    assert "aarch64" in run("file", folder / "build/emu/demo").stdout

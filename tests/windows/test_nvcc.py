"""NVIDIA's own nvcc.exe builds generated projects with Ninja. MSVC is a stand-in, and there is no
driver, so a program can only start and say so."""

import os

import pytest
from msvc import install_msvc
from wine import CMAKE, NINJA, TOOLKIT

from harness import cuweld, write_files

pytestmark = pytest.mark.windows_nvcc

CTEST = CMAKE.with_name("ctest.exe")
NO_DRIVER = "this machine has no NVIDIA driver"


@pytest.fixture(scope="module")
def msvc(tmp_path_factory):
    return install_msvc(tmp_path_factory.mktemp("msvc") / "Visual Studio")


@pytest.fixture
def prompt(wine, msvc):
    """Runs a command at an x64 Native Tools prompt, and gives what it printed."""
    settings = msvc | {"path": [*msvc["path"], NINJA.parent, TOOLKIT / "bin"]}

    def run(*command, **options):
        return wine.run(*command, **settings | options).text

    return run


def build(prompt, folder, build_type="Release"):
    """Gives the build folder."""
    binary = folder / "build"
    prompt(CMAKE, "-G", "Ninja", "-S", folder, "-B", binary, f"-DCMAKE_BUILD_TYPE={build_type}")
    prompt(CMAKE, "--build", binary, "--parallel", str(os.cpu_count()))
    return binary


def test_nvcc_finds_its_environment_from_the_folder_of_cl(wine, msvc, tmp_path):
    source = """
        #include <cstdio>
        __global__ void nothing() {}
        int main() { std::printf("compiled by %d\\n", _MSC_VER); }
    """
    write_files(tmp_path, {"x.cu": source})
    wine.run(TOOLKIT / "bin/nvcc.exe", "-ccbin", *msvc["path"], "x.cu", "-o", "x", cwd=tmp_path)
    assert "compiled by 1944" in wine.run(tmp_path / "x.exe").text


def test_device_code_links_across_static_libraries(prompt, tmp_path):
    cuweld("new", tmp_path / "falling", "--sample", "device-link")
    binary = build(prompt, tmp_path / "falling")
    assert "driver" in prompt(binary / "device-link.exe", status=1)


def test_c_kind_builds_in_a_folder_with_a_space_and_an_accent(prompt, tmp_path):
    """nvcc.exe reads paths in the system's code page, which here has the accent, but no CJK."""
    folder = tmp_path / "mes données/demo"
    cuweld("new", folder, "--kind", "c")
    binary = build(prompt, folder, "Debug")
    assert NO_DRIVER in prompt(binary / "demo.exe", status=1)
    log = prompt(CTEST, "--test-dir", binary, "-V")
    assert log.count("Skipped: no usable CUDA device (no NVIDIA driver is installed)") == 3
    log = prompt(CTEST, "--test-dir", binary, "-V", status=8, CUWELD_REQUIRE_GPU="1")
    assert "Failed, as CUWELD_REQUIRE_GPU is on" in log


def test_cpp_kind_builds_and_a_changed_header_recompiles_its_kernel(prompt, tmp_path):
    folder = tmp_path / "demo"
    cuweld("new", folder, "--kind", "cpp")
    binary = build(prompt, folder)
    assert NO_DRIVER in prompt(binary / "demo.exe", status=1)
    assert "no work to do" in prompt(NINJA, "-C", binary, "-n")
    (folder / "include/demo/linear_map.hpp").touch()
    assert "linear_map.cu.obj" in prompt(NINJA, "-C", binary, "-n")


def test_library_kind_builds_a_dll_that_its_users_load(prompt, tmp_path):
    folder = tmp_path / "demo"
    cuweld("new", folder, "--kind", "library")
    binary = build(prompt, folder)
    assert (binary / "demo.dll").exists()
    assert "driver" in prompt(binary / "app/demo_example.exe", status=1)
    log = prompt(CTEST, "--test-dir", binary, "--output-on-failure")
    assert "run_C_user (Skipped)" in log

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


def test_a_folder_outside_the_code_page_is_refused(prompt, tmp_path):
    cuweld("new", tmp_path / "計算/demo", "--kind", "cpp", "--bare")
    log = prompt(CMAKE, "--preset", "vs-ninja", cwd=tmp_path / "計算/demo", status=1)
    assert "characters outside the system's code page" in log
    assert "subst" in log


def test_a_budget_holds_and_both_compilers_get_one_runtime(prompt, tmp_path):
    """The /MT loses to CMake's own /MD for cl, so nvcc must not be given it."""
    folder = tmp_path / "demo"
    cuweld("new", folder, "--kind", "cpp")
    with (folder / "CMakeLists.txt").open("a") as lists:
        lists.write("cuweld_kernel_budget(demo_kernels REGISTERS ${most})\n")
    configure = [CMAKE, "--preset", "vs-ninja", "-DCMAKE_CXX_FLAGS_RELEASE=/O2 /MT"]
    make = [CMAKE, "--build", "--preset", "vs-ninja", "--target", "demo", "kernel-report"]
    prompt(*configure, "-Dmost=255", cwd=folder)
    assert "linear_map" in prompt(*make, cwd=folder)
    assert " cudart.lib" not in (folder / "build/vs-ninja/build.ninja").read_text()
    prompt(*configure, "-Dmost=2", cwd=folder)
    assert "registers" in prompt(*make, cwd=folder, status=1)


def test_doctor_and_run_use_ninja_in_a_native_tools_prompt(exe, msvc, stand_ins, home):
    """cuweld takes the stand-in for a driver, which CUDA's runtime then does not."""
    settings = msvc | {"path": [*msvc["path"], NINJA.parent, TOOLKIT / "bin"]}
    assert "C and C++ programs build" in exe("doctor", **settings).stdout

    settings["path"].append(stand_ins)
    source = '#include <cstdio>\nint main(int, char** words) { std::printf("%s\\n", words[1]); }'
    write_files(home, {"one.cu": source})
    assert exe("run", "one.cu", "--", "a b", cwd=home, **settings).stdout == "a b\n"

    cuweld("new", home / "demo", "--kind", "c", "--bare")
    exe("add", "kernel", "scale(float x[n], int n)", "--body", "x[i] *= 2;", cwd=home / "demo")
    assert "demo.exe" in exe("run", "demo", cwd=home, status=None, **settings).stderr
    assert (home / "demo/build/release/demo.exe").exists()
    assert "was not used" not in exe("check", "demo", cwd=home).text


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

import pytest

from harness import BOTH_CMAKES, HAS_GPU, KERNEL, NEW_CMAKE, PROGRAM, WHEEL_TOOLKIT

OPTIMISED = (
    "set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)"
    + PROGRAM
    + """
    add_library(base STATIC base.cu)
    cuweld_use_cuda(base SEPARABLE)
    target_link_libraries(kernels PRIVATE base)
"""
)
FILES = {
    "base.cu": "__device__ int in_base() { return 42; }",
    "kernel.cu": "__device__ int in_base();\n" + KERNEL.replace("42", "in_base()"),
}


def calls_across_files(project, configuration):
    """Whether the linked device code still has the function, which inlining removes."""
    (link,) = project.build_folder.glob(f"CMakeFiles/app.dir/{configuration}/cmake_device_link.o")
    return b".text._Z7in_basev" in link.read_bytes()


@BOTH_CMAKES
def test_a_c_program_is_optimised_in_release_and_can_be_debugged_in_debug(project, cmake):
    project.cmake = cmake
    toolkit = {"CUDACXX": WHEEL_TOOLKIT / "bin/nvcc"} if cmake == NEW_CMAKE and not HAS_GPU else {}
    readable = "target_link_options(app PRIVATE $<DEVICE_LINK:--no-compress>)"
    log = project.write(OPTIMISED + readable, files=FILES).configure(
        "-GNinja Multi-Config", **toolkit
    )
    assert "base has no link-time optimisation in Debug" in log
    for configuration in ("Debug", "Release"):
        log = project.build("--config", configuration, "-v")
        assert (
            (" -G " in log)
            == calls_across_files(project, configuration)
            == (configuration == "Debug")
        )
        assert f"answer {42 if HAS_GPU else -1}" in project.output(f"{configuration}/app")


@pytest.mark.platforms
def test_the_projects_own_word_on_debug_builds(project):
    project.write(OPTIMISED + "cuweld_kernel_budget(kernels)", files=FILES)
    log = project.configure(
        "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION_DEBUG=ON"
    )
    assert "cuda-gdb cannot step its kernels" in log
    assert "  set(int*)\n" in project.build("--target", "app", "kernel-report")
    project.check_answer()
    assert "has both -G and INTERPROCEDURAL" in project.configure("-DCMAKE_CUDA_FLAGS=-G", status=1)

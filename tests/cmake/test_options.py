import pytest

from harness import HIDE_TOOLKITS, MODULES, NVCC, OLD_CMAKE, PROGRAM, SYSTEM_PATH, run, write_script


def test_optional_without_a_toolkit(project):
    body = """
        add_library(kernels STATIC plain.c)
        cuweld_use_cuda(kernels SEPARABLE LIBRARIES cublas)
        cuweld_install_package(NAME trial TARGETS kernels)
        enable_testing()
        cuweld_add_test(NAME gpu COMMAND nothing)
    """
    project.write(body, "cuweld_enable_cuda(OPTIONAL)", "C", {"plain.c": "int x;"})
    assert "building without CUDA" in project.configure(HIDE_TOOLKITS, PATH=SYSTEM_PATH)
    project.build()
    assert "gpu (Skipped)" in project.ctest()


def test_a_cu_file_is_never_skipped_in_silence(project):
    project.write(enable="cuweld_enable_cuda(OPTIONAL)")
    assert "CMake would skip the file" in project.configure(
        HIDE_TOOLKITS, PATH=SYSTEM_PATH, status=1
    )


@pytest.mark.parametrize(
    ("library", "packages"),
    [
        ("nvrtc", "conda: cuda-nvrtc-dev; pip: nvidia-cuda-nvrtc"),
        ("cublasLt", "conda: libcublas-dev; pip: nvidia-cublas"),
        ("nppif", "conda: libnpp-dev; pip: nvidia-npp"),
        ("nvJitLink", "conda: libnvjitlink-dev; pip: nvidia-nvjitlink"),
        ("cufft_static", "conda: libcufft-static"),
    ],
)
def test_a_missing_library_names_its_packages(tmp_path, library, packages):
    script = tmp_path / "require.cmake"
    script.write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        include("{MODULES}/detail/messages.cmake")
        include("{MODULES}/detail/libraries.cmake")
        set(_cuweld_toolkit_library_dir "{tmp_path}")
        _cuweld_require_toolkit_library({library})
    """)
    assert f"({packages})" in run(OLD_CMAKE, "-P", script, status=1).stderr


def test_libraries(project):
    project.write(PROGRAM + "cuweld_use_cuda(kernels LIBRARIES cubals)")
    log = project.configure(status=1)
    assert "no library called 'cubals'" in log
    assert "nvidia-cubals" not in log
    if not list(NVCC.parent.parent.glob("lib*/libcublas.so*")):
        pytest.skip("this toolkit has no cuBLAS")
    main = "#include <cublas_v2.h>\nint main(void) { int v; return cublasGetProperty(MAJOR_VERSION, &v); }"
    project.write(PROGRAM + "cuweld_use_cuda(kernels LIBRARIES cublas)", files={"main.c": main})
    project.configure()
    project.build()
    project.output()


def test_a_target_that_links_the_shared_runtime_gets_no_other(project):
    project.write(PROGRAM + "target_link_libraries(kernels PUBLIC CUDA::cudart)").configure()
    assert "cudart_static" not in project.build("-v")
    project.output()


def test_two_runtimes_stop_the_configure(project):
    project.write(PROGRAM + "target_link_libraries(app PRIVATE CUDA::cudart)")
    assert "two CUDA runtimes" in project.configure(status=1)


def test_cxx20_and_thrust_from_a_cpp_file(project):
    body = (
        PROGRAM
        + "target_sources(kernels PRIVATE t.cpp)\nset_target_properties(kernels PROPERTIES CUDA_STANDARD 20 CUDA_STANDARD_REQUIRED ON)"
    )
    project.write(body, files={"t.cpp": "#include <thrust/version.h>"}).configure()
    project.build()
    assert "-std=c++20" in project.command()


def test_ccache_is_hit_by_a_second_build(project, tmp_path):
    cache = {"CCACHE_DIR": tmp_path / "cache", "CUWELD_CCACHE": 1}
    project.write().configure(**cache)
    project.build(**cache)
    project.build("--clean-first", **cache)
    assert "direct_cache_hit\t2" in run("ccache", "--print-stats", **cache).stdout


def test_sanitize_runs_tests_in_compute_sanitizer(project, tmp_path):
    sanitizer = write_script(tmp_path / "compute-sanitizer", "")
    project.write(PROGRAM + "enable_testing()\ncuweld_add_test(NAME t COMMAND app)")
    project.configure(f"-DCUWELD_COMPUTE_SANITIZER={sanitizer}", CUWELD_SANITIZE=1)
    project.build()
    assert f'"{sanitizer}" "--error-exitcode=1"' in project.ctest()

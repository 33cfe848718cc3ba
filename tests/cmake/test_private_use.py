import pytest

from harness import (
    BOTH_CMAKES,
    HAS_GPU,
    HIDE_TOOLKITS,
    NEW_CMAKE,
    NVCC,
    PROGRAM,
    SYSTEM_PATH,
    cuweld,
    run,
)

NO_TOOLKIT = (HIDE_TOOLKITS, "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF")
PLAIN_MAIN = "int answer(void); int main(void) { return answer() != 42; }"
PACKAGES = """
    foreach(type IN ITEMS STATIC SHARED)
      add_library(${type} ${type} kernel.cu)
      cuweld_use_cuda(${type} PRIVATE)
      cuweld_install_package(NAME ${type} TARGETS ${type})
    endforeach()
    add_executable(app main.c)
    target_link_libraries(app PRIVATE STATIC)
    add_library(driver_user SHARED driver.c)
    cuweld_use_cuda(driver_user PRIVATE LIBRARIES cuda)
    add_executable(other main.c)
    target_link_libraries(other PRIVATE driver_user)
"""
USER = """
    find_package(${type} REQUIRED)
    add_executable(app main.c)
    target_link_libraries(app PRIVATE ${type}::${type})
"""


def forget_the_toolkit(prefix):
    """As on another machine, where the toolkit that built the package is not."""
    for config in prefix.glob("lib*/cmake/*/*Config.cmake"):
        config.write_text(config.read_text().replace(str(NVCC.parent.parent), "/nowhere"))


@BOTH_CMAKES
def test_users_get_only_what_linking_needs(project, tmp_path, cmake):
    project.cmake = cmake
    driver = "#include <cuda.h>\nint answer(void) { return cuInit(0); }"
    project.write(PACKAGES, files={"main.c": PLAIN_MAIN, "driver.c": driver}).configure()
    project.build()
    assert "-isystem" not in project.command("main.c")
    prefix = tmp_path / "prefix"
    run(cmake, "--install", project.build_folder, "--prefix", prefix)
    assert "cuda" not in next(prefix.glob("lib*/pkgconfig/SHARED.pc")).read_text()
    static = next(prefix.glob("lib*/pkgconfig/STATIC.pc")).read_text()
    assert "-lcudart_static" in static
    assert "-I${cudaincludedir}" not in static

    project.write(USER, enable="", languages="C", files={"main.c": PLAIN_MAIN})
    project.configure("--fresh", f"-DCMAKE_PREFIX_PATH={prefix}", "-Dtype=STATIC")
    project.build()
    project.output(status=0 if HAS_GPU else 1)

    forget_the_toolkit(prefix)
    alone = ("--fresh", f"-DCMAKE_PREFIX_PATH={prefix}", *NO_TOOLKIT)
    log = project.configure(*alone, "-Dtype=STATIC", PATH=SYSTEM_PATH, status=1)
    assert "toolkit for its users to build with, and none was found" in " ".join(log.split())
    project.configure(*alone, "-Dtype=SHARED", PATH=SYSTEM_PATH)
    assert "cuda" not in project.build("-v", PATH=SYSTEM_PATH)
    project.output(status=0 if HAS_GPU else 1)


def test_a_later_call_passes_the_toolkit_on_and_misuse_is_explained(project):
    private = PROGRAM.replace("cuweld_use_cuda(kernels)", "cuweld_use_cuda(kernels PRIVATE)")
    project.write(private + "cuweld_use_cuda(kernels)").configure("-DCUWELD_EMULATE=ON")
    assert "emulator/include" in project.command("main.c")
    cases = {
        "cuweld_use_cuda(app LIBRARIES cublas PRIVAT)": "PRIVAT is neither a keyword",
        "cuweld_use_cuda(app PRIVATE PUBLIC)": "both PRIVATE and PUBLIC",
        "add_library(i INTERFACE)\ncuweld_use_cuda(i PRIVATE)": "nothing to keep PRIVATE",
    }
    project.refuses(cases)


def test_a_library_keeps_the_toolkit_to_itself_when_it_gets_a_kernel(tmp_path):
    cuweld("new", tmp_path / "vec", "--kind", "library")
    added = cuweld("add", "kernel", "scale(float x[n], int n)", cwd=tmp_path / "vec")
    assert "a target that calls this kernel needs CUDA itself" in added.text
    assert "cuweld_use_cuda(vec PRIVATE)\n" in (tmp_path / "vec/CMakeLists.txt").read_text()
    assert "cuweld_use_cuda(vec_scale_test)" in (tmp_path / "vec/tests/CMakeLists.txt").read_text()


@pytest.mark.platforms
def test_the_library_kinds_users_need_no_toolkit(tmp_path):
    folder = tmp_path / "vec"
    cuweld("new", folder, "--kind", "library")
    cuweld("add", "kernel", "scale(float x[n], int n)", "--body", "x[i] *= 2;", cwd=folder)
    run(NEW_CMAKE, "-B", "b", cwd=folder)
    run(NEW_CMAKE, "--build", "b", cwd=folder)
    run(NEW_CMAKE, "--install", "b", "--prefix", "prefix", cwd=folder)
    forget_the_toolkit(folder / "prefix")
    for language in ("C", "Fortran"):
        flags = (f"-DLANGUAGE={language}", f"-DCMAKE_PREFIX_PATH={folder}/prefix", *NO_TOOLKIT)
        run(NEW_CMAKE, "-S", "tests/user", "-B", language, *flags, cwd=folder, PATH=SYSTEM_PATH)
        assert "cuda" not in run(NEW_CMAKE, "--build", language, "-v", cwd=folder).text

import pytest

from harness import NVCC, PROGRAM, SYSTEM_PATH, conda_toolkit, write_script


@pytest.fixture
def future_gxx(tmp_path):
    """Compiles as g++ does, and claims to be GCC 99 when asked for its macros."""
    body = 'case "$*" in *-dM*) echo "#define __GNUC__ 99";; *) exec /usr/bin/g++ "$@";; esac'
    return write_script(tmp_path / "future/g++", body)


def test_nvcc_uses_the_projects_compiler(project):
    project.write().configure(CXX="clang++", CC="clang")
    assert "-ccbin=/usr/bin/clang++" in project.command()


@pytest.mark.parametrize("emulated", ["0", "1"])
def test_the_wanted_standard_wins_over_an_older_default(project, emulated):
    """The default of clang 14 is C++14."""
    project.write(PROGRAM + "\ntarget_compile_features(kernels PRIVATE cuda_std_17)")
    project.configure(CXX="clang++", CC="clang", CUWELD_EMULATE=emulated)
    assert "-std=c++14" not in project.command()


def test_too_new_a_compiler_is_replaced(project, future_gxx):
    log = project.write().configure(CXX=future_gxx)
    assert "is GCC 99, too new for CUDA" in log
    assert "-ccbin=/usr/bin/g++-" in project.command()
    project.build()


@pytest.mark.platforms
def test_real_limit_of_cuda_12_0(project):
    log = project.write().configure(CXX="clang++-19", CUDAToolkit_ROOT=conda_toolkit("12.0"))
    assert "accepts clang 14 at most" in log
    project.build()


def test_no_fitting_compiler_stops_in_two_lines(project, future_gxx):
    path = f"{future_gxx.parent}:{NVCC.parent}:{SYSTEM_PATH}"
    project.write(enable="set(CMAKE_IGNORE_PATH /usr/bin /bin)\ncuweld_enable_cuda()")
    lines = project.configure(CXX=future_gxx, PATH=path, status=1).splitlines()
    at = next(i for i, line in enumerate(lines) if "too new for CUDA" in line)
    assert "fix: install g++-" in lines[at + 1]
    assert lines[at + 2].startswith("Call Stack")


def test_the_users_choice_is_not_replaced(project, future_gxx):
    assert "too new" in project.write().configure(CUDAHOSTCXX=future_gxx, status=1)


def test_the_limit_can_be_waived(project, future_gxx):
    project.write().configure(CXX=future_gxx, CUDAFLAGS="-allow-unsupported-compiler")
    assert f"-ccbin={future_gxx}" in project.command()

import re
import sys

import pytest

from harness import cuweld, run, snapshot, workflow

PLAIN = "scale(float* x, size_t n, float factor)"
TEMPLATE = "template <typename T> __global__ void mix(const T *in, T out[], int width, int height, bool i, uint8_t k)"


@pytest.mark.parametrize(
    ("choice", "preset"),
    [
        *((f"--kind={kind}", "emu") for kind in ("c", "cpp", "fortran")),
        *(
            pytest.param(f"--kind={kind}", "emu", marks=pytest.mark.platforms)
            for kind in ("library", "python", "mpi")
        ),
        pytest.param("--sample=pitched-matrix", "release", marks=pytest.mark.platforms),
    ],
)
def test_the_project_builds_and_passes_with_no_edit(tmp_path, choice, preset):
    project = tmp_path / "my-app"
    cuweld("new", project, choice)
    cuweld("add", "kernel", PLAIN, "-C", project)
    cuweld("add", "kernel", TEMPLATE, "--types", "float,unsigned int", cwd=project / "src")
    log = workflow(project, preset)
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log
    if choice == "--kind=python":
        package = project / "build/emu/python"
        tests = run(sys.executable, "-m", "pytest", "-v", cwd=project, PYTHONPATH=package).stdout
        passed = set(re.findall(r"test_(\w+)_runs PASSED", tests))
        assert passed == {"scale", "mix_float", "mix_unsigned"}
    else:
        assert "scale_kernel ." in log
        assert "mix_kernel ." in log
    cuweld("check", project)


@pytest.fixture
def demo(tmp_path):
    cuweld("new", tmp_path / "demo")
    return tmp_path / "demo"


def test_a_reformatted_file_is_followed(demo):
    text = b"ADD_LIBRARY (\r\n  ${PROJECT_NAME}_kernels STATIC\r\n\tsrc/saxpy.cu # first\r\n)\r\n"
    (demo / "CMakeLists.txt").write_bytes(b"project(demo)\r\n" + text)
    cuweld("add", "kernel", PLAIN, cwd=demo)
    assert b"# first\r\n\tsrc/scale.cu\r\n)" in (demo / "CMakeLists.txt").read_bytes()


def test_where_the_place_is_gone_the_line_is_printed(demo):
    (demo / "CMakeLists.txt").write_text("make_it(demo_kernels)")
    assert (
        "target_sources(demo_kernels PRIVATE src/scale.cu)"
        in cuweld("add", "kernel", PLAIN, cwd=demo).stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["saxpy(float* x)"], "declares that name already"),
        (["f(std::vector<float> x)"], "cannot cross into C"),
        (["f(float& x)"], "C has no references"),
        (["int f(float* x)"], "a kernel returns nothing"),
        (["template <class T> f(T* x)", "--types", "size_t,uint64_t"], "is there twice"),
        (["Saxpy(float* x)"], "on Windows"),
        (["f(float*)"], "has no name"),
        (["class(int n)"], "reserved"),
        (["f(int n); system(x)"], "is not a kernel's name and parameters"),
        (["template <class T> f(T* x)"], "--types"),
        ([PLAIN, "--target", "nope"], "demo_kernels"),
    ],
)
def test_refusals_change_nothing(demo, arguments, message):
    before = snapshot(demo)
    assert message in cuweld("add", "kernel", *arguments, cwd=demo, status=2).stderr
    assert snapshot(demo) == before

import re
import sys
from functools import partial

import pytest

from harness import NVCC, PREFIX, cuweld, emulate, run, snapshot, workflow, write_files

PLAIN = "scale(float* x, size_t n, float factor)"
TEMPLATE = "template <typename T> __global__ void mix(const T *in, T out[], int width, int height, bool i, uint8_t k)"
SHAPED = "turn(const float in[m][n], float out[n][m / 2], int m, size_t n, cudaStream_t queue)"


@pytest.mark.platforms
@pytest.mark.parametrize(
    ("choice", "preset"),
    [
        *((f"--kind={kind}", "emu") for kind in ("cpp", "fortran")),
        *((f"--kind={kind} --bare", "emu") for kind in ("library", "python", "mpi")),
        ("--sample=pitched-matrix", "release"),
    ],
)
def test_the_project_builds_and_passes_with_no_edit(tmp_path, choice, preset):
    project = tmp_path / "my-app"
    cuweld("new", project, *choice.split())
    assert "That is a guess" in cuweld("add", "kernel", PLAIN, "-C", project).stdout
    cuweld("add", "kernel", TEMPLATE, "--types", "float,unsigned int", cwd=project / "src")
    cuweld("add", "kernel", SHAPED, "--body", "out[i][j] = in[j][i];", cwd=project)
    log = workflow(project, preset)
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log
    if "python" in choice:
        package = project / "build/emu/python"
        tests = run(sys.executable, "-m", "pytest", "-v", cwd=project, PYTHONPATH=package).stdout
        passed = set(re.findall(r"test_(\w+)_runs\S* PASSED", tests))
        assert passed == {"scale", "mix", "turn"}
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
        (["f(float x[m], int n)"], "unknown extent m"),
        (["f(float x[n], int n)", "--body", "if (i) {"], "unbalanced braces"),
        (["f(float x[n], int n)", "--wrap"], "no .cu file"),
        ([PLAIN, "--target", "nope"], "demo_kernels"),
    ],
)
def test_refusals_change_nothing(demo, arguments, message):
    before = snapshot(demo)
    assert message in cuweld("add", "kernel", *arguments, cwd=demo, status=2).stderr
    assert snapshot(demo) == before


@pytest.mark.parametrize("kind", ["c", "cpp", "fortran", "library", "mpi", "python"])
def test_a_bare_project_has_no_word_of_the_demonstration(tmp_path, kind):
    cuweld("new", tmp_path / "p", "--kind", kind, "--bare")
    demonstration = rb"(?i)saxpy|linear_?map|scale_shift|stencil|halo|add_scaled|bench"
    own = {path: text for path, text in snapshot(tmp_path / "p").items() if "cuweld/" not in path}
    assert [path for path, text in own.items() if re.search(demonstration, text)] == []
    assert "Already up to date" in cuweld("update", tmp_path / "p").stdout


@pytest.mark.platforms
def test_what_is_added_is_formatted(demo):
    body = "float s=0;for(int p=0;p<3;++p){s+=in[j][i];}out[i][j]=s"
    cuweld("add", "kernel", SHAPED, "--body", body, cwd=demo)
    files = ["src/turn.cu", "include/demo/turn.h", "tests/test_turn.c"]
    run("clang-format-19", "--dry-run", "--Werror", *files, cwd=demo)


def test_names_of_members_and_of_the_tests_helpers_are_free(tmp_path):
    cuweld("new", tmp_path / "p", "--kind", "cpp", "--bare")
    write_files(tmp_path / "p", {"include/p/body.hpp": "struct Body { float force; };"})
    total = "total(const float x[n], float total[1], int n)"
    cuweld("add", "kernel", total, "--reduce", "sum", cwd=tmp_path / "p")
    for name in ("force", "add", "upload"):
        cuweld("add", "kernel", f"{name}(Body x[n], int n)", cwd=tmp_path / "p")
    assert (tmp_path / "p/include/p/body.hpp").read_text().count("#pragma once") == 1


@pytest.mark.parametrize("flags", [[], ["-G"]])
def test_a_wrapper_waits_only_when_kernels_are_debugged(demo, flags):
    cuweld("add", "kernel", PLAIN, cwd=demo)
    for compile_with in (partial(run, NVCC), partial(emulate, "nvcc")):
        code = compile_with("-E", *flags, "-Iinclude", "src/scale.cu", cwd=demo).stdout
        assert ("status = cudaStreamSynchronize(stream)" in code) == bool(flags)


def test_nothing_that_is_generated_takes_the_last_error_for_its_own():
    sources = [
        *(PREFIX / "share/cuweld").rglob("*.cu"),
        *(PREFIX / "share/cuweld").rglob("*.cu*.j2"),
    ]
    generated = [path for path in sources if "trial" not in path.parts]
    assert len(generated) > 10
    assert [path for path in generated if "cudaGetLastError()" in path.read_text()] == []

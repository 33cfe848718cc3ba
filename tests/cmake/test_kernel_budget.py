import re
import shutil

import pytest

from harness import BOTH_CMAKES, HAS_GPU, NEW_CMAKE, OLD_CMAKE, PROGRAM, WHEEL_TOOLKIT

KERNELS = """
    namespace flow {
    template <class T, int N> __global__ void tile(T* x) {
      __shared__ T cache[N];
      cache[threadIdx.x] = x[0];
      __syncthreads();
      x[1] = cache[x[2]];
    }
    }
    __device__ float pick(const float* x, int i);
    static __global__ void lookup(float* x, int i) { *x = pick(x, i); }
    #include <cstdio>
    template <class Kernel> void show(const char* name, Kernel kernel) {
      cudaFuncAttributes a = {};
      cudaFuncGetAttributes(&a, kernel);
      printf("%s %d %zu %zu\\n", name, a.numRegs, a.localSizeBytes, a.sharedSizeBytes);
    }
    extern "C" int answer() {
      show("tile", flow::tile<int, 100>);
      show("lookup", lookup);
      return 42;
    }
"""
PICK = """
    __device__ __noinline__ float pick(const float* x, int i) {
      float copy[64];
      for (int j = 0; j < 64; ++j) copy[j] = x[j];
      return copy[i];
    }
"""
TILE, LOOKUP = "void flow::tile<int, 100>(int*)", "lookup(float*, int)"
BUDGET = "cuweld_kernel_budget(kernels ${limits})\n"
SEPARABLE = """
    add_library(base STATIC pick.cu)
    cuweld_use_cuda(base SEPARABLE)
    target_link_libraries(kernels PRIVATE base)
"""


def report(project):
    """The registers, local bytes and shared bytes for each kernel and architecture."""
    text = project.build("--target", "kernel-report")
    rows = re.findall(r"(?m)^ *sm_(\w+) +(\d+) +(\w+) +(\d+)  (.*)$", text)
    return {(name, architecture): figures for architecture, *figures, name in rows}


def check_against_the_driver(project, figures):
    if HAS_GPU:
        project.build()
        said = {name: rest for name, *rest in map(str.split, project.output().splitlines())}
        assert [said["tile"], said["lookup"]] == [figures[TILE, "90"], figures[LOOKUP, "90"]]


@pytest.mark.parametrize(
    ("cmake", "generator"),
    [(OLD_CMAKE, "Ninja"), pytest.param(NEW_CMAKE, "Unix Makefiles", marks=pytest.mark.platforms)],
)
def test_a_limit_fails_the_build_until_it_is_met(project, tmp_path, cmake, generator):
    project.cmake = cmake
    project.write(PROGRAM + BUDGET, files={"kernel.cu": KERNELS + PICK})
    cache = {"CCACHE_DIR": tmp_path / "cache"}
    uses_ccache = f"-DCUWELD_CCACHE={shutil.which('ccache') is not None}"
    project.configure("-G", generator, "-DCMAKE_CUDA_ARCHITECTURES=80-real;90", uses_ccache)
    assert "ptxas" not in project.build(**cache)
    figures = report(project)
    assert set(figures) == {(name, number) for name in (TILE, LOOKUP) for number in ("80", "90")}
    assert figures[TILE, "90"][1:] == ["0", "400"]
    assert figures[LOOKUP, "80"][1:] == ["256", "0"]
    check_against_the_driver(project, figures)

    # The objects now come from ccache.
    shutil.rmtree(project.build_folder / "CMakeFiles/kernels.dir")
    project.configure("-Dlimits=SHARED_BYTES;399;LOCAL_BYTES;256")
    for _ in range(2):
        log = project.build("--target", "kernels", status=None, **cache)
        assert f"{TILE} uses 400 bytes of shared memory on sm_80, and SHARED_BYTES is 399" in log
        assert "local memory" not in log
    project.configure("-Dlimits=SHARED_BYTES;400")
    project.build(**cache)
    project.configure("-Dlimits=REGISTERS;12")
    registers = figures[LOOKUP, "90"][0]
    status = 1 if generator == "Ninja" else 2
    assert f"{LOOKUP} uses {registers} registers on sm_90" in project.build(status=status, **cache)


@pytest.mark.parametrize(
    "generator", ["Ninja", pytest.param("Unix Makefiles", marks=pytest.mark.platforms)]
)
def test_the_report_goes_on_past_targets_that_are_over_their_budgets(project, generator):
    budgets = "cuweld_kernel_budget(kernels REGISTERS 1)\ncuweld_kernel_budget(app REGISTERS 1)"
    project.write(PROGRAM + budgets).configure("-G", generator, "-DCMAKE_CUDA_ARCHITECTURES=80")
    text = project.build("--target", "kernel-report")
    assert re.findall(r"Kernels of (\w+)", text) == ["kernels", "app"]
    assert "app is over its kernel budget" in text
    assert "REGISTERS is 1" in project.build(status=1 if generator == "Ninja" else 2)


@BOTH_CMAKES
def test_separable_kernels_count_what_they_call(project, cmake):
    project.cmake = cmake
    other = "__global__ void in_base(float* x) { __shared__ float s[999]; *x = s[(int)*x]; }"
    project.write(
        PROGRAM + BUDGET + SEPARABLE, files={"kernel.cu": KERNELS, "pick.cu": PICK + other}
    )
    toolkit = {} if HAS_GPU or cmake == OLD_CMAKE else {"CUDACXX": WHEEL_TOOLKIT / "bin/nvcc"}
    # Older projects name architectures in their flags.
    architectures = ["-DCMAKE_CUDA_ARCHITECTURES=90", "-DCMAKE_CUDA_FLAGS=-arch=sm_86"]
    project.configure(*architectures, "-Dlimits=LOCAL_BYTES;300", **toolkit)
    figures = report(project)
    assert set(figures) == {(name, number) for name in (TILE, LOOKUP) for number in ("86", "90")}
    assert figures[TILE, "86"][2] == figures[TILE, "90"][2] == "400"
    assert 256 <= int(figures[LOOKUP, "90"][1]) <= 300
    check_against_the_driver(project, figures)

    project.build()
    (project.folder / "pick.cu").write_text(PICK.replace("64", "128"))
    assert re.search(r"lookup\(float\*, int\) uses 5\d\d bytes of local", project.build(status=1))


@pytest.mark.platforms
def test_a_program_answers_for_its_libraries_and_recursion_has_no_bound(project):
    recursive = """
        __device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        __global__ void deep(int* x) { *x = fib(*x); }
        extern "C" int answer() { deep<<<1, 1>>>(nullptr); return 0; }
    """
    budget = "cuweld_kernel_budget(app LOCAL_BYTES 1000)"
    project.write(PROGRAM + budget, files={"kernel.cu": recursive}).configure()
    assert "deep(int*) uses unbounded bytes of local memory" in project.build(status=1)
    project.configure("-DCMAKE_BUILD_TYPE=Debug")
    assert "which a Debug build is not held to" in project.build()


def test_the_emulator_has_no_figures(project):
    log = project.write(PROGRAM + BUDGET).configure("-DCUWELD_EMULATE=ON", "-Dlimits=REGISTERS;1")
    assert "kernel budgets are not checked" in log
    assert "There are no figures" in project.build("--target", "app", "kernel-report")


def test_misuse_is_explained(project):
    cases = {
        "cuweld_kernel_budget(kernels REGISTERS many)": "REGISTERS is 'many'",
        "cuweld_kernel_budget(kernels STACK 1)": "unknown arguments: STACK 1",
        BUDGET * 2: "has a budget already",
        "add_library(c main.c)\ncuweld_kernel_budget(c)": "neither .cu files nor",
        BUDGET
        + "set_property(TARGET kernels PROPERTY CUDA_ARCHITECTURES 80-virtual)": "only as PTX",
        BUDGET + "add_custom_target(kernel-report)": "has a target called kernel-report",
    }
    project.refuses(cases)

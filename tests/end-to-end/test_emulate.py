"""The stand-in toolkit, in builds that never heard of cuweld."""

import re
import shutil

import pytest

from harness import (
    EMULATOR,
    HIDE_TOOLKITS,
    KERNEL,
    MAIN,
    NEW_CMAKE,
    NVCC,
    OLD_CMAKE,
    PREFIX,
    WITHOUT_TOOLKIT,
    cuweld,
    emulate,
    run,
    write_files,
)

SOURCES = {"kernel.cu": KERNEL, "main.c": MAIN}
REAL = NVCC.parent.parent


def test_version_says_what_it_is():
    assert "This is an emulator" in emulate("nvcc", "--version").stdout


def test_words_and_status_are_passed_on():
    words = ["[a,b]", "", "--help", "--", "{}"]
    result = emulate("sh", "-c", 'printf "%s|" "$@"; exit 7', "sh", *words, status=7)
    assert result.stdout == "|".join(words) + "|"


def test_makefile_with_separable_code_archives_and_hard_coded_folders(tmp_path):
    makefile = f"""
        CUDA := /usr/local/cuda-11.2
        NVCC = $(CUDA)/bin/nvcc
        FLAGS = -O3 -gencode arch=compute_35,code=sm_35 --compiler-options -Wall,-fPIC -MMD
        app: main.o liball.a link.o
        \tgcc $^ -L{REAL}/lib64 -lcudart -o $@
        main.o: main.c
        \tgcc -I{REAL}/include -c $<
        link.o: kernel.o helper.o
        \t$(NVCC) -dlink $^ -o $@
        liball.a: kernel.o helper.o
        \t$(NVCC) -lib $^ -o $@
        kernel.o: kernel.cu
        \t$(NVCC) $(FLAGS) -dc $< -o $@
        helper.o: helper.cpp
        \t$(NVCC) --options-file flags.txt -x cu --device-c $<
    """
    kernel = "__device__ int value();\n" + KERNEL.replace("42", "value()")
    helper = "__device__ int value() { return VALUE; }"
    files = {"Makefile": makefile, "kernel.cu": kernel, "helper.cpp": helper}
    write_files(tmp_path, SOURCES | files | {"flags.txt": "-DVALUE=42"})
    assert f"CUDA={EMULATOR}" in emulate("make", cwd=tmp_path).stderr
    assert "answer 42" in run(tmp_path / "app").stdout
    assert "kernel.cu" in (tmp_path / "kernel.d").read_text()


def test_a_real_nvcc_is_not_used_in_silence(tmp_path):
    write_files(tmp_path, SOURCES | {"Makefile": f"all:\n\t{NVCC} -c kernel.cu\n"})
    errors = emulate("make", cwd=tmp_path, status=2).stderr
    assert "Makefile:2 runs" in errors
    assert not (tmp_path / "kernel.o").exists()


@pytest.mark.parametrize(
    ("cmake", "generator"), [(OLD_CMAKE, "Unix Makefiles"), (NEW_CMAKE, "Ninja")]
)
def test_plain_cmake_project(tmp_path, cmake, generator):
    lists = """
        cmake_minimum_required(VERSION 3.18)
        project(plain LANGUAGES C CXX CUDA)
        find_package(CUDAToolkit REQUIRED)
        add_library(kernels SHARED kernel.cu)
        set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
        add_executable(app main.c)
        target_link_libraries(app kernels CUDA::cudart)
    """
    kernel = '#include "value.h"\n' + KERNEL.replace("42", "VALUE")
    write_files(tmp_path, SOURCES | {"CMakeLists.txt": lists, "kernel.cu": kernel})
    emulate(cmake, "-S", tmp_path, "-B", tmp_path / "b", "-G", generator)
    for value in (42, 43):
        write_files(tmp_path, {"value.h": f"#define VALUE {value}"})
        emulate(cmake, "--build", tmp_path / "b")
        assert f"answer {value}" in run(tmp_path / "b/app").stdout


def test_fortran_links_the_runtime(tmp_path):
    main = """
        use iso_c_binding
        interface
          integer(c_int) function answer() bind(c)
            import
          end function
        end interface
        print *, answer()
        end
    """
    write_files(tmp_path, SOURCES | {"main.f90": main})
    emulate("nvcc", "-c", "kernel.cu", cwd=tmp_path)
    emulate("gfortran", "main.f90", "kernel.o", "-lcudart", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout.split() == ["42"]


@pytest.mark.parametrize(
    ("code", "flags", "message"),
    [
        ("", ["-ptx"], "-ptx"),
        ("", ["--no-such-flag"], "--no-such-flag"),
        ("#include <cusolverDn.h>", [], "cusolverDn.h is not emulated (cuSOLVER)"),
        ("#include <cublasXt.h>", [], "cublasXt.h is not emulated (cuBLAS)"),
        ("#include <cuda_gl_interop.h>", [], "not emulated (graphics interoperation)"),
        ("cudaIpcMemHandle_t handle;", [], "bad.cu:1: cudaIpcMemHandle_t is not emulated"),
        ("__global__ void __cluster_dims__(2) k() {}", [], "(thread block clusters)"),
        (
            "#include <cusparse.h>\nint x = cusparseSpGEMM_compute();",
            ["-ccbin", "clang++"],
            "bad.cu:2: cusparseSpGEMM_compute is not emulated (cuSPARSE)",
        ),
        ("#include <cuda.h>\nint x = cuInit(0);", [], "bad.cu:2: cuInit is not emulated"),
        ("#include <cuda.h>\nCUcontext c;", ["-x", "c++"], "bad.cu:2: CUcontext is not emulated"),
        ("#include <cuda.h>\nCUdevice d;", ["-x", "c"], "the driver API"),
        ("__global__ void k() {}\nvoid f() {\n  k<<<1,\n  1>>>();\n  oops;\n}", [], "bad.cu:5"),
    ],
)
def test_the_build_stops_and_says_why(tmp_path, code, flags, message):
    write_files(tmp_path, {"bad.cu": code})
    log = emulate("nvcc", "-c", *flags, "bad.cu", cwd=tmp_path, status=1).stderr
    assert message in log
    if "not emulated" in log:
        assert "error[not-emulated]" in cuweld("explain", stdin=log, cwd=tmp_path, status=1).stdout


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("cusolverDnCreate", "not-emulated-function"),
        ("cublasSgemmGroupedBatched", "not-emulated-function"),
        ("cufftDestroy", "cuda-library-not-linked"),
    ],
)
def test_explain_tells_a_function_that_is_not_emulated_from_one_not_linked(
    tmp_path, function, cause
):
    write_files(tmp_path, {"main.c": f"int {function}(); int main() {{ return {function}(); }}"})
    command = ["nvcc", "-v", "main.c", "-lcusolver", "-lcublas"]
    log = emulate(*command, cwd=tmp_path, status=1).stderr
    assert f"error[{cause}]" in cuweld("explain", stdin=log, cwd=tmp_path, status=1).stdout


@pytest.mark.parametrize(
    ("command", "code", "count"),
    [
        (
            "nvcc -Xcompiler -Werror a.cu",
            "__global__ void k(int* x) { *x = __shfl(*x, 0) + __ballot(1); }\n"
            "int f(int* x) { return cudaMemPrefetchAsync(x, 4, 0) + cudaThreadExit(); }",
            4,
        ),
        (
            "gcc -Werror a.c",
            "int f(struct cudaDeviceProp* p) { return p->clockRate + p->computeMode + p->major; }",
            2,
        ),
    ],
)
def test_what_cuda_13_removed_builds_with_a_warning(tmp_path, command, code, count):
    write_files(tmp_path, {command.split()[-1]: f"#include <cuda_runtime.h>\n{code}"})
    warnings = emulate(*command.split(), "-c", cwd=tmp_path).stderr
    assert len(re.findall(r"a\.cu?:\d+:\d+: warning: .*CUDA 13 removed this", warnings)) == count


def test_every_function_without_that_warning_is_in_the_real_header(tmp_path):
    write_files(tmp_path, {"a.c": "#include <cuda_runtime_api.h>"})
    ours = emulate("gcc", "-E", "a.c", cwd=tmp_path).stdout
    names = set(re.findall(r"(?m)(?:^|; )cudaError_t\s+(\w+)\(", ours))
    names -= set(re.findall(r"deprecated\(.*\)\s+(?:# .*\s+)?cudaError_t (\w+)\(", ours))
    real = "".join(header.read_text() for header in (REAL / "include").glob("cuda_*api.h"))
    assert len(names) > 200
    assert {name for name in names if not re.search(rf"\b{name}\b", real)} == set()


@pytest.mark.parametrize("file", ["typo.cu", "typo.cpp", "typo.c"])
def test_a_typo_is_not_blamed_on_the_emulator(tmp_path, file):
    code = """
        #include <cuda.h>
        #include <cuda_runtime.h>
        int cudaIpcCount, cudaOwn;
        int x = oops + cublasCreate;
    """
    write_files(tmp_path, {file: code})
    errors = emulate("nvcc", "-c", file, cwd=tmp_path, status=1).stderr
    assert "oops" in errors
    assert "not emulated" not in errors


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_block_indices_are_right_wherever_a_kernel_names_them(tmp_path, compiler):
    bodies = [
        "out[blockIdx.x] = blockIdx.x * blockDim.x;",
        "__syncthreads(); out[blockIdx.x] = blockIdx.x * ::blockDim.x; __syncthreads();",
        "auto f = [] { return blockIdx.x * blockDim.x; }; out[blockIdx.x] = f();",
        "if (out) [](int* to) { to[blockIdx.x] = blockIdx.x * blockDim.x; }(out);",
        "struct S { __device__ int f() { return blockIdx.x * blockDim.x; } }; out[blockIdx.x] = S().f();",
        "const int blockDim = 3; out[blockIdx.x] = blockIdx.x * blockDim;",
    ]
    kernels = "".join(f"__global__ void k{i}(int* out) {{ {b} }}\n" for i, b in enumerate(bodies))
    source = f"""
        #include <cstdio>
        {kernels}
        template <int blockDim> __global__ void unused(int* out) {{ out[blockIdx.x] = 3 * blockIdx.x; }}
        int main() {{
          for (auto kernel : {{k0, k1, k2, k3, k4, k5, unused<1>}}) {{
            int* out;
            cudaMallocManaged(&out, 400);
            kernel<<<100, 3>>>(out);
            cudaDeviceSynchronize();
            printf("%d %d,", out[1], out[99]);
          }}
        }}
    """
    write_files(tmp_path, {"a.cu": "#include <initializer_list>\n" + source})
    emulate("nvcc", "-ccbin", compiler, "a.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == "3 297," * 7


def test_the_modules_never_fall_back_to_the_emulator(project):
    log = project.write().configure(HIDE_TOOLKITS, status=1, **WITHOUT_TOOLKIT)
    assert "set CUDACXX" in log
    assert "CUWELD_EMULATE=ON" in log


def test_a_build_folder_keeps_to_one_toolkit(project):
    project.write().configure()
    assert "configure with --fresh" in project.configure(status=1, CUWELD_EMULATE=1)


def test_a_moved_installation_works(tmp_path):
    moved = tmp_path / "else where"
    shutil.copytree(PREFIX, moved, symlinks=True)
    run(moved / "bin/cuweld", "new", tmp_path / "demo")
    assert "match" in run(moved / "bin/cuweld", "run", tmp_path / "demo").stdout
    assert str(PREFIX) not in (tmp_path / "demo/build/emu/CMakeCache.txt").read_text()

"""The stand-in toolkit, in builds that never heard of cuweld."""

import shutil
import sys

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
        ("#include <cublas_v2.h>", [], "cuBLAS (cublas_v2.h) is not emulated"),
        ("#include <mma.h>", [], "tensor cores"),
        ('__global__ void k(int* x) { asm("mov.u32 %0, 1;" : "=r"(*x)); }', [], "inline PTX"),
        ("void f() { cudaGraph_t g; }", [], "CUDA graphs"),
        ("cudaLaunchAttribute attributes[1];", [], "bad.cu:1: cudaLaunchAttribute is not"),
        ("#include <cuda.h>\nCUcontext c;", ["-x", "c++"], "bad.cu:2: CUcontext is not emulated"),
        ("#include <cuda.h>\nCUdevice d;", ["-x", "c"], "the driver API"),
        ("__global__ void k() {}\nvoid f() {\n  k<<<1,\n  1>>>();\n  oops;\n}", [], "bad.cu:5"),
    ],
)
def test_the_build_stops_and_says_why(tmp_path, code, flags, message):
    write_files(tmp_path, {"bad.cu": code})
    assert message in emulate("nvcc", "-c", *flags, "bad.cu", cwd=tmp_path, status=1).stderr


@pytest.mark.parametrize("file", ["typo.cu", "typo.cpp", "typo.c"])
def test_a_typo_is_not_blamed_on_the_emulator(tmp_path, file):
    write_files(tmp_path, {file: "#include <cuda.h>\n#include <cuda_runtime.h>\nint x = oops;"})
    errors = emulate("nvcc", "-c", file, cwd=tmp_path, status=1).stderr
    assert "oops" in errors
    assert "not emulated" not in errors


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (
            "if (threadIdx.x < 3) __syncwarp();\nelse __syncthreads();",
            ["stuck.cu:2: waiting for the lanes of mask 0xffffffff: threads 0-2", "stuck.cu:3"],
        ),
        (
            "auto seen = (volatile int*)flag; int turns = 0; while (*seen == 0) ++turns;",
            ["stuck.cu:2: waiting in a loop"],
        ),
        ("while (atomicAdd(flag, 0) == 0) {}", ["stuck.cu:2: waiting in a loop"]),
    ],
)
def test_a_block_that_cannot_finish_is_reported(tmp_path, body, lines):
    main = "int main() { int* p; cudaMalloc(&p, 4); cudaMemset(p, 0, 4); k<<<1, 64>>>(p); }"
    write_files(tmp_path, {"stuck.cu": f"__global__ void k(int* flag) {{\n{body}\n}}\n{main}"})
    emulate("nvcc", "stuck.cu", cwd=tmp_path)
    errors = run(tmp_path / "a.out", status=1, timeout=60).stderr
    assert all(line in errors for line in ["of kernel k can never finish", *lines]), errors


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


def test_a_library_keeps_to_the_emulator_where_nvidias_runtime_is_loaded(tmp_path):
    write_files(tmp_path, SOURCES)
    emulate("nvcc", "-shared", "-Xcompiler=-fPIC", "kernel.cu", "-o", "answer.so", cwd=tmp_path)
    # PyTorch loads it in this way.
    script = """if True:
        import ctypes, sys
        ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
        print(ctypes.CDLL("./answer.so").answer())
    """
    runtime = next(NVCC.resolve().parent.parent.glob("lib*/libcudart.so*"))
    assert run(sys.executable, "-c", script, runtime, cwd=tmp_path).stdout == "42\n"


def test_libraries_and_their_program_have_one_device(tmp_path):
    allocate = (
        'extern "C" void* allocate() { void* p; cudaMalloc(&p, 4); return p; }\n'
        'extern "C" int release(void* p) { return cudaFree(p); }'
    )
    main = (
        'extern "C" void* allocate(); extern "C" int release(void*);\n'
        "int main() { void* p; cudaMalloc(&p, 4); return release(p) || cudaFree(allocate()); }"
    )
    write_files(tmp_path, {"memory.cu": allocate, "main.cu": main})
    emulate("nvcc", "-shared", "-Xcompiler=-fPIC", "memory.cu", "-o", "libmemory.so", cwd=tmp_path)
    emulate("nvcc", "main.cu", "-L.", "-lmemory", cwd=tmp_path)
    run(tmp_path / "a.out", LD_LIBRARY_PATH=tmp_path)

"""The emulator's cuBLAS and cuSPARSE as builds meet them. tests/conformance checks their numbers."""

import re
import shutil

import pytest

from harness import (
    EMULATOR,
    NVCC,
    OLD_CMAKE,
    emulate,
    run,
    sanitize,
    write_files,
)

REAL_HEADERS = NVCC.parent.parent / "include"
HEADERS = ["cublas_v2.h", "cublas.h", "cusparse.h"]

DOT_IN_C = """
    #include <cublas_v2.h>
    #include <cuda_runtime_api.h>
    #include <cusparse.h>
    #include <stdio.h>
    int main(void) {
      const float host[3] = {1, 2, 3};
      float *x, dot = 0;
      cublasHandle_t handle;
      cudaMalloc((void**)&x, sizeof host);
      cublasCreate(&handle);
      cublasSetVector(3, sizeof(float), host, 1, x, 1);
      cublasSdot(handle, 3, x, 1, x, 1, &dot);
      printf("%g %s\\n", dot, cusparseGetErrorString(CUSPARSE_STATUS_SUCCESS));
      return 0;
    }
"""

OVERFLOW_IN_FORTRAN = """
    use iso_c_binding
    interface
      integer(c_int) function cudaMallocManaged(memory, bytes, flags) bind(c, name="cudaMallocManaged")
        import
        type(c_ptr) :: memory
        integer(c_size_t), value :: bytes
        integer(c_int), value :: flags
      end function
      integer(c_int) function create(handle) bind(c, name="cublasCreate_v2")
        import
        type(c_ptr) :: handle
      end function
      integer(c_int) function sdot(handle, n, x, incx, y, incy, dot) bind(c, name="cublasSdot_v2")
        import
        type(c_ptr), value :: handle, x, y
        integer(c_int), value :: n, incx, incy
        real(c_float) :: dot
      end function
    end interface
    type(c_ptr) :: handle, memory
    real(c_float), pointer :: x(:)
    real(c_float) :: small, large
    if (cudaMallocManaged(memory, 12_c_size_t, 1) /= 0 .or. create(handle) /= 0) stop 1
    call c_f_pointer(memory, x, [3])
    x = [3.0, 4.0, 1e30]
    if (sdot(handle, 2, memory, 1, memory, 1, small) /= 0) stop 2
    if (sdot(handle, 3, memory, 1, memory, 1, large) /= 0) stop 3
    print '(f0.1, 1x, f8.0)', small, large
    end
"""

# Each line that ends in a comment has that fault, and the other calls have none.
FAULTS = """
    #include <cublas_v2.h>
    #include <cusparse.h>
    float* floats(int count, bool are_set) {
      float* memory;
      cudaMalloc(&memory, count * sizeof(float));
      if (are_set) cudaMemset(memory, 0, count * sizeof(float));
      return memory;
    }
    int main() {
      const float zero = 0, one = 1;
      const auto N = CUBLAS_OP_N;
      float *set = floats(16, true), *unset = floats(16, false), *c = floats(16, false), sum;
      cublasHandle_t h;
      cublasCreate(&h);
      cublasSgemm(h, N, N, 4, 4, 4, &zero, unset, 4, unset, 4, &zero, c, 4);
      cublasSgemm(h, N, N, 4, 4, 4, &one, set, 4, set, 4, &zero, floats(16, false), 4);
      cublasSgemm(h, N, N, 4, 4, 4, &one, set, 4, unset, 4, &one, c, 4);  // nothing wrote
      cublasSgemm(h, N, N, 4, 4, 4, &one, set, 5, set, 4, &one, c, 4);  // read out of bounds
      cublasScopy(h, 9, set, 1, c, 2);  // write out of bounds

      // A unit triangle's last column holds nothing, and so need not be there.
      cublasStrsv(h, CUBLAS_FILL_MODE_LOWER, N, CUBLAS_DIAG_UNIT, 4, floats(12, true), 4, c, 1);
      float* half = floats(16, false);
      cublasSsyrk(h, CUBLAS_FILL_MODE_LOWER, N, 4, 4, &one, set, 4, &zero, half, 4);
      cublasSsymv(h, CUBLAS_FILL_MODE_LOWER, 4, &one, half, 4, set, 1, &zero, c, 1);
      cublasSasum(h, 16, half, 1, &sum);  // nothing wrote

      cusparseHandle_t sparse;
      cusparseSpMatDescr_t a;
      cusparseDnVecDescr_t x, y;
      cusparseCreate(&sparse);
      cusparseCreateCoo(&a, 4, 4, 1, set, set, set, CUSPARSE_INDEX_32I, {}, CUDA_R_32F);
      cusparseCreateDnVec(&x, 4, set, CUDA_R_32F);
      cusparseCreateDnVec(&y, 4, floats(3, false), CUDA_R_32F);
      cusparseSpMV(sparse, {}, &one, a, x, &zero, y, CUDA_R_32F, {}, c);  // write out of bounds

      cudaStream_t streams[2];
      for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
      cublasSetStream(h, streams[0]);
      cublasSscal(h, 16, &one, c, 1);
      cublasSasum(h, 16, set, 1, &sum);
      cublasSetStream(h, streams[1]);
      cublasSscal(h, 16, &one, c, 1);
      cublasSetStream(h, streams[0]);
      cublasSasum(h, 16, c, 1, &sum);  // race
    }
"""


def preprocessed(header, *flags):
    command = ["g++", "-E", "-P", "-x", "c++", "-I", EMULATOR / "include", *flags, "-"]
    return run(*command, stdin=f"#include <{header}>").stdout


@pytest.mark.parametrize("header", HEADERS)
def test_every_declaration_agrees_with_the_real_header(header):
    if not (REAL_HEADERS / header).exists():
        pytest.skip(f"this toolkit has no {header}")
    ours = preprocessed(header)
    functions = re.findall(r"(?m)(?:^|(?<=;))\s*([\w *]+ (cu(?:blas|sparse)\w+)\([^;{]*\);)", ours)
    functions = [(text, name) for text, name in functions if "return" not in text]
    constants = re.findall(r"\b(CU(?:BLAS|SPARSE)_\w+) = (-?\d+)", ours)
    renames = re.findall(r"(?m)^#define (cublas\w+) (\w+_v2\w*)$", preprocessed(header, "-dM"))
    assert len(functions) > 50
    assert len(constants) > 50
    # A second declaration with C linkage must have the same types as the first.
    lines = [f"#include <{header}>"]
    lines += [f'using ::{name};\nextern "C" {text}' for text, name in functions]
    lines += [f"static_assert({name} == {value});" for name, value in constants]
    lines += [f"static_assert(&{name} == &{exported});" for name, exported in renames]
    run("g++", "-fsyntax-only", "-w", "-I", REAL_HEADERS, "-x", "c++", "-", stdin="\n".join(lines))

    libraries = [EMULATOR / f"lib/libcuweld_{name}.a" for name in ("cublas", "cusparse")]
    defined = set(run("nm", "--defined-only", "--format=just-symbols", *libraries).stdout.split())
    assert {name for _, name in functions} <= defined


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize(("language", "standard"), [("c", "c99"), ("c++", "c++11")])
def test_the_headers_suit_old_standards(header, language, standard):
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-x", language, f"-std={standard}"]
    run("gcc", *flags, "-I", EMULATOR / "include", "-", stdin=f"#include <{header}>")


def test_c_finds_them_by_flags_and_by_cmake_targets(tmp_path):
    project = """
        cmake_minimum_required(VERSION 3.25)
        project(dot C)
        find_package(CUDAToolkit REQUIRED)
        add_executable(shared dot.c)
        target_link_libraries(shared CUDA::cublas CUDA::cusparse CUDA::cudart)
        add_executable(static dot.c)
        target_link_libraries(static CUDA::cublas_static CUDA::cusparse_static CUDA::cudart_static)
    """
    write_files(tmp_path, {"dot.c": DOT_IN_C, "CMakeLists.txt": project})
    emulate(OLD_CMAKE, "-B", "b", cwd=tmp_path)
    emulate(OLD_CMAKE, "--build", "b", cwd=tmp_path)
    emulate("gcc", "dot.c", "-lcublas", "-lcusparse", "-lcudart", "-o", "b/flags", cwd=tmp_path)
    for program in ("shared", "static", "flags"):
        assert run(tmp_path / "b" / program).stdout == "14 success\n"


def test_fortran_calls_cublas_and_its_traps_stay_on_the_host(tmp_path):
    if not shutil.which("gfortran"):
        pytest.skip("there is no gfortran")
    write_files(tmp_path, {"dot.f90": OVERFLOW_IN_FORTRAN})
    flags = ["-ffpe-trap=overflow,invalid", "-lcublas", "-lcudart"]
    emulate("gfortran", "dot.f90", *flags, cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == "25.0 Infinity\n"


def sanitized(folder, source):
    sanitize("nvcc", source, "-lcublas", "-lcusparse", "-o", "program", cwd=folder)
    return folder / "program"


def test_sanitize_puts_each_fault_at_the_line_of_its_call(tmp_path):
    write_files(tmp_path, {"faults.cu": FAULTS})
    report = run(sanitized(tmp_path, "faults.cu"), status=1).stderr
    errors = re.findall(r"cuweld: error: .*(?:\n  .*)*", report)
    lines = enumerate((tmp_path / "faults.cu").read_text().splitlines(), 1)
    faults = [(number, line) for number, line in lines if ";  // " in line]
    assert len(errors) == len(faults), report
    for error, (number, line) in zip(errors, faults, strict=True):
        assert line.split("// ")[1] in error.splitlines()[0]
        assert re.search(rf"faults.cu:{number}: \w+ by {line.split('(')[0].strip()}", error)


@pytest.mark.platforms
def test_what_a_gpu_would_get_wrong_is_not_silent(tmp_path):
    program = """
        #include <cublas_v2.h>
        #include <cuda_runtime_api.h>
        #include <cusparse.h>
        #include <stdio.h>
        int main(int argc, char** argv) {
          float host[2] = {1, 2}, one = 1;
          int* zeros;
          cublasHandle_t blas;
          cusparseHandle_t sparse;
          cusparseSpMatDescr_t a;
          cusparseDnVecDescr_t x;
          if (argc == 1) {
            cublasCreate(&blas);
            cublasSscal(blas, 2, &one, host, 1);
            return puts(cudaGetErrorName(cudaDeviceSynchronize())) < 0;
          }
          cudaMalloc((void**)&zeros, 8);
          cudaMemset(zeros, 0, 8);
          cusparseCreate(&sparse);
          cusparseCreateCoo(&a, 2, 2, 1, zeros, zeros, zeros, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F);
          cusparseCreateDnVec(&x, 2, zeros, CUDA_R_32F);
          return cusparseSpMV(sparse, 0, &one, a, x, &one, x, CUDA_R_32F, 0, zeros);
        }
    """
    write_files(tmp_path, {"wrong.c": program})
    emulate("gcc", "wrong.c", "-lcublas", "-lcusparse", "-lcudart", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == "cudaErrorIllegalAddress\n"
    assert "0 where it must be from 1 to 2" in run(tmp_path / "a.out", "base", status=1).stderr

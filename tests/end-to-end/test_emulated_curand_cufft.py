"""cuRAND, cuFFT, NVTX and wmma on the emulator, as builds reach them and under --sanitize.

Their numbers are checked in tests/conformance.
"""

import pytest

from harness import NEW_CMAKE, emulate, run, sanitize, write_files

STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")

# The first element of a spectrum is the sum of the signal.
FROM_C = r"""
    #include <cufftXt.h>
    #include <curand.h>
    #include <nvToolsExt.h>
    #include <nvtx3/nvToolsExtCudaRt.h>
    #include <stdio.h>

    int main(void) {
      curandGenerator_t generator;
      cufftHandle plan;
      float* data;
      nvtxEventAttributes_t event = {0};
      const int depth = nvtxRangePush("sum");
      nvtxMarkEx(&event);
      nvtxNameCudaStreamA(0, "default");
      cudaMallocManaged((void**)&data, 4 * sizeof *data, cudaMemAttachGlobal);
      curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
      curandGenerateUniform(generator, data, 3);
      cufftPlan1d(&plan, 3, CUFFT_R2C, 1);
      cufftExecR2C(plan, data, (cufftComplex*)data);
      cudaDeviceSynchronize();
      printf("%.4f %d %d %d\n", data[0], depth, nvtxRangePop(), NVTX_EVENT_ATTRIB_STRUCT_SIZE);
      return 0;
    }
"""
# The sum of the three numbers that expected/curand_host.txt has from its host generator.
SUM = "1.7002"

FROM_FORTRAN = """
    program sum_by_transform
      use iso_c_binding
      implicit none
      interface
        integer(c_int) function allocate_managed(memory, bytes, flags) &
            bind(c, name="cudaMallocManaged")
          import
          type(c_ptr) :: memory
          integer(c_size_t), value :: bytes
          integer(c_int), value :: flags
        end function
        integer(c_int) function synchronize() bind(c, name="cudaDeviceSynchronize")
          import
        end function
        integer(c_int) function create(generator, kind) bind(c, name="curandCreateGenerator")
          import
          type(c_ptr) :: generator
          integer(c_int), value :: kind
        end function
        integer(c_int) function fill(generator, memory, count) bind(c, name="curandGenerateUniform")
          import
          type(c_ptr), value :: generator, memory
          integer(c_size_t), value :: count
        end function
        integer(c_int) function make_plan(plan, length, kind, batch) bind(c, name="cufftPlan1d")
          import
          integer(c_int) :: plan
          integer(c_int), value :: length, kind, batch
        end function
        integer(c_int) function transform(plan, input, output) bind(c, name="cufftExecR2C")
          import
          integer(c_int), value :: plan
          type(c_ptr), value :: input, output
        end function
      end interface
      integer(c_int), parameter :: pseudo_default = 100, real_to_complex = 42
      type(c_ptr) :: memory, generator
      integer(c_int) :: plan
      real(c_float), pointer :: first

      if (allocate_managed(memory, 16_c_size_t, 1) /= 0) stop 1
      if (create(generator, pseudo_default) /= 0) stop 2
      if (fill(generator, memory, 3_c_size_t) /= 0) stop 3
      if (make_plan(plan, 3, real_to_complex, 1) /= 0) stop 4
      if (transform(plan, memory, memory) /= 0) stop 5
      if (synchronize() /= 0) stop 6
      call c_f_pointer(memory, first)
      print "(f6.4)", first
    end program
"""


def test_from_c_with_plain_link_flags(tmp_path):
    write_files(tmp_path, {"main.c": FROM_C})
    libraries = ("-lcurand", "-lcufft", "-lnvToolsExt", "-lcudart")
    emulate("gcc", "-std=c99", *STRICT, "main.c", *libraries, cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == f"{SUM} -2 -2 48\n"


def test_from_fortran_with_traps(tmp_path):
    write_files(tmp_path, {"main.f90": FROM_FORTRAN})
    traps = "-ffpe-trap=invalid,zero,overflow,underflow"
    emulate("gfortran", traps, "main.f90", "-lcufft", "-lcurand", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == f"{SUM}\n"


def test_cmake_finds_their_targets(tmp_path):
    project = """
        cmake_minimum_required(VERSION 3.25)
        project(sum C)
        find_package(CUDAToolkit REQUIRED)
        add_executable(sum main.c)
        target_link_libraries(sum CUDA::cudart CUDA::curand CUDA::cufft CUDA::nvtx3)
    """
    write_files(tmp_path, {"main.c": FROM_C, "CMakeLists.txt": project})
    emulate(NEW_CMAKE, "-B", "build", cwd=tmp_path)
    emulate(NEW_CMAKE, "--build", "build", cwd=tmp_path)
    assert run(tmp_path / "build/sum").stdout.startswith(SUM)


def test_a_graph_runs_them_only_when_it_is_launched(tmp_path):
    source = r"""
        #include <cufft.h>
        #include <curand.h>
        #include <stdio.h>

        int main(void) {
          curandGenerator_t generator;
          cufftHandle plan;
          cudaStream_t stream;
          cudaGraph_t graph;
          cudaGraphExec_t ready;
          float* data;
          cudaMallocManaged((void**)&data, 4 * sizeof *data, cudaMemAttachGlobal);
          data[0] = -1;
          cudaStreamCreate(&stream);
          curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
          curandSetStream(generator, stream);
          cufftPlan1d(&plan, 3, CUFFT_R2C, 1);
          cufftSetStream(plan, stream);
          cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
          curandGenerateUniform(generator, data, 3);
          cufftExecR2C(plan, data, (cufftComplex*)data);
          cudaStreamEndCapture(stream, &graph);
          cudaGraphInstantiate(&ready, graph, 0);
          for (int launch = 0; launch < 3; ++launch) {
            printf("%.4f\n", data[0]);
            cudaGraphLaunch(ready, stream);
            cudaStreamSynchronize(stream);
          }
        }
    """
    write_files(tmp_path, {"main.c": source})
    emulate("gcc", "main.c", "-lcurand", "-lcufft", "-lcudart", cwd=tmp_path)
    before, first, second = run(tmp_path / "a.out").stdout.split()
    assert (before, first) == ("-1.0000", SUM)
    assert second != first


def test_nvtx_for_cpp_needs_no_library(tmp_path):
    source = r"""
        #include <cstdio>
        #include <nvtx3/nvtx3.hpp>

        struct solver { static constexpr const char* name = "solver"; };
        struct step { static constexpr const char* message = "step"; };

        int main() {
          NVTX3_FUNC_RANGE();
          const nvtx3::event_attributes event{"all", nvtx3::rgb{1, 2, 3}, nvtx3::payload{7}};
          nvtx3::scoped_range all{event};
          nvtx3::scoped_range_in<solver> one{nvtx3::registered_string_in<solver>::get<step>()};
          nvtx3::unique_range first{std::string("moved"), nvtx3::category{1}};
          nvtx3::unique_range second{std::move(first)};
          nvtx3::mark(L"wide");
          const nvtx3::range_handle range = nvtx3::start_range("open");
          nvtx3::end_range(range);
          std::printf("%s %x %d\n", event.get()->message.ascii, event.get()->color, bool(range));
        }
    """
    write_files(tmp_path, {"main.cpp": source})
    emulate("g++", "-std=c++11", *STRICT, "main.cpp", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == "all ff010203 0\n"


# Each faulty line is marked with what --sanitize must say of it.
FAULTS = r"""
    #include <cufft.h>
    #include <curand_kernel.h>
    #include <mma.h>
    using namespace nvcuda::wmma;

    __global__ void draw(curandState* states, float* values) {
      curand_init(1, threadIdx.x, 5, &states[threadIdx.x]);  // write out of bounds
      values[threadIdx.x] = threadIdx.x < 8 ? curand_normal(&states[threadIdx.x]) : 0;
    }

    __global__ void square(float* values) {
      __shared__ float tile[256];
      fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> left;
      fragment<matrix_b, 16, 16, 8, precision::tf32, col_major> right;
      fragment<accumulator, 16, 16, 8, float> sum;
      for (int i = threadIdx.x; i < 256; i += 32) tile[i] = 1;
      load_matrix_sync(left, tile, 16);
      load_matrix_sync(right, tile, 16);
      fill_fragment(sum, 0);
      mma_sync(sum, left, right, sum);
      store_matrix_sync(tile, sum, 16, mem_row_major);
      values[threadIdx.x] = tile[threadIdx.x];
      store_matrix_sync(values, sum, 16, mem_row_major);  // write out of bounds
    }

    int main() {
      curandState* states;
      float* values;
      cufftComplex* signal;
      cudaMalloc(&states, 8 * sizeof *states);
      cudaMalloc(&values, 250 * sizeof *values);
      cudaMalloc(&signal, 8 * sizeof *signal);
      draw<<<1, 9>>>(states, values);
      square<<<1, 32>>>(values);

      curandGenerator_t generator;
      curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
      curandGenerateUniform(generator, values, 250);
      curandGenerateUniform(generator, values, 251);  // write out of bounds

      cufftHandle plan;
      cudaStream_t stream;
      cufftPlan1d(&plan, 8, CUFFT_R2C, 1);
      cufftExecR2C(plan, &signal->x, signal);  // read of
      cufftExecR2C(plan, values, signal);
      cudaDeviceSynchronize();
      cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
      cufftSetStream(plan, stream);
      curandGenerateUniform(generator, values, 8);
      cufftExecR2C(plan, values, signal);  // race
      cudaFree(states), cudaFree(values), cudaFree(signal);
    }
"""


def test_sanitize_reports_the_users_lines_and_no_others(tmp_path):
    write_files(tmp_path, {"faults.cu": FAULTS})
    build = ("nvcc", "faults.cu", "-lcurand", "-lcufft")
    sanitize(*build, cwd=tmp_path)
    reports = run(tmp_path / "a.out", cwd=tmp_path, status=1).stderr.split("cuweld: error: ")[1:]
    lines = (tmp_path / "faults.cu").read_text().splitlines()
    marks = [(at, line.split("// ")[1]) for at, line in enumerate(lines, 1) if "// " in line]
    assert len(reports) == len(marks)
    for report, (number, words) in zip(reports, marks, strict=True):
        assert words in report.splitlines()[0]
        assert f"faults.cu:{number}:" in report


REFUSED = r"""
    #include <cufftXt.h>
    #include <curand_kernel.h>
    #include <mma.h>
    using namespace nvcuda::wmma;

    __global__ void start(unsigned* vectors) {
      curandStateSobol32 state;
      curand_init(vectors, 0, &state);
    }

    __global__ void multiply() {
      fragment<matrix_a, 8, 8, 4, double, row_major> left = {};
      fragment<matrix_b, 8, 8, 4, double, row_major> right = {};
      fragment<accumulator, 8, 8, 4, double> sum = {};
      if (threadIdx.x != 20) mma_sync(sum, left, right, sum);
    }

    int main(int, char** words) {
      curandGenerator_t generator;
      curandDirectionVectors32_t* vectors;
      cufftHandle plan;
      long long length = 8;
      size_t bytes;
      switch (atoi(words[1])) {
        case 0:
          return curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32);
        case 1:
          curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32);
          return curandSetQuasiRandomGeneratorDimensions(generator, 54);
        case 2:
          curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
          cudaHostRegister(vectors[53], sizeof *vectors, cudaHostRegisterMapped);
          start<<<1, 1>>>(vectors[53]);
          break;
        case 3:
          cufftCreate(&plan);
          return cufftXtMakePlanMany(plan, 1, &length, nullptr, 1, 0, CUDA_C_16F, nullptr, 1, 0,
                                     CUDA_C_16F, 1, &bytes, CUDA_C_16F);
        default:
          multiply<<<1, 32>>>();
      }
      return cudaDeviceSynchronize();
    }
"""


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    folder = tmp_path_factory.mktemp("refused")
    write_files(folder, {"refused.cu": REFUSED})
    emulate("nvcc", "-std=c++11", "refused.cu", "-lcurand", "-lcufft", cwd=folder)
    return folder / "a.out"


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [
        ("0", 103, "CURAND_RNG_PSEUDO_MTGP32 is not emulated"),
        ("1", 104, "a Sobol generator of 54 dimensions is not emulated"),
        ("2", 1, "curand_init was given direction vectors of zeros"),
        ("3", 16, "half or bfloat16 is not emulated"),
        ("4", 1, "refused.cu:15: lane 20 takes no part in mma_sync"),
    ],
)
def test_what_cannot_be_right_is_named_and_fails(refused, case, status, words):
    assert words in run(refused, case, status=status).stderr

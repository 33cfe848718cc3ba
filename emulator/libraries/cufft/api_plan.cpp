// Handles, and the many ways to describe a plan. Each of those reads its arguments into a Request,
// and then plans it, makes it or estimates it.
//
// The emulator works in the host's memory, so every work area has 0 bytes.

#include <algorithm>
#include <new>

#include "cufftXt.h"
#include "libraries/cufft/plans.hpp"
#include "runtime/float_environment.hpp"
#include "runtime/messages.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::cufft;

namespace {

Request basic(std::initializer_list<int> sizes, cufftType type, int batches = 1) {
  return read_request<int>(static_cast<int>(sizes.size()), sizes.begin(), {}, {}, type, batches);
}

struct DataTypes {
  cudaDataType input;
  cudaDataType output;
  cudaDataType execution;
};

Request of_data_types(int rank, const long long* sizes, Embedding<long long> input,
                      Embedding<long long> output, DataTypes given, long long batches) {
  struct Row {
    cudaDataType input;
    cudaDataType output;
    cufftType type;
  };
  constexpr std::array rows = {
      Row{CUDA_C_32F, CUDA_C_32F, CUFFT_C2C}, Row{CUDA_C_64F, CUDA_C_64F, CUFFT_Z2Z},
      Row{CUDA_R_32F, CUDA_C_32F, CUFFT_R2C}, Row{CUDA_R_64F, CUDA_C_64F, CUFFT_D2Z},
      Row{CUDA_C_32F, CUDA_R_32F, CUFFT_C2R}, Row{CUDA_C_64F, CUDA_R_64F, CUFFT_Z2D}};
  const bool keeps_precision = given.execution == given.input || given.execution == given.output;
  for (const Row& row : rows) {
    if (row.input == given.input && row.output == given.output && keeps_precision) {
      return read_request(rank, sizes, input, output, row.type, batches);
    }
  }
  constexpr std::array small_types = {CUDA_R_16F, CUDA_C_16F, CUDA_R_16BF, CUDA_C_16BF};
  if (std::find(small_types.begin(), small_types.end(), given.execution) != small_types.end()) {
    say("error: cufftXtMakePlanMany in half or bfloat16 is not emulated\n"
        "  fix: use float or double, or build with NVIDIA's toolkit");
    return {CUFFT_NOT_SUPPORTED};
  }
  return {CUFFT_INVALID_TYPE};
}

cufftResult give_work_size(size_t* work_size) {
  if (work_size == nullptr) {
    return CUFFT_INVALID_VALUE;
  }
  *work_size = 0;
  return CUFFT_SUCCESS;
}

cufftResult estimate(const Request& request, size_t* work_size) {
  return request.status != CUFFT_SUCCESS ? request.status : give_work_size(work_size);
}

cufftResult get_size(cufftHandle handle, const Request& request, size_t* work_size) {
  return Plans::all().find(handle) == nullptr ? CUFFT_INVALID_PLAN : estimate(request, work_size);
}

cufftResult make(cufftHandle handle, const Request& request, size_t* work_size) {
  Plan* const plan = Plans::all().find(handle);
  if (plan == nullptr || plan->transform) {
    return CUFFT_INVALID_PLAN;
  }
  if (const cufftResult status = estimate(request, work_size); status != CUFFT_SUCCESS) {
    return status;
  }
  try {
    const DeviceFloatEnvironment floats;
    plan->transform = std::make_shared<Transform>(request.problem);
  } catch (const std::bad_alloc&) {
    return CUFFT_ALLOC_FAILED;
  }
  return CUFFT_SUCCESS;
}

cufftResult create_and_make(cufftHandle* handle, const Request& request) {
  if (const cufftResult status = cufftCreate(handle); status != CUFFT_SUCCESS) {
    return status;
  }
  size_t work_size = 0;
  const cufftResult status = make(*handle, request, &work_size);
  if (status != CUFFT_SUCCESS) {
    Plans::all().destroy(*handle);
    *handle = 0;
  }
  return status;
}

cufftResult check_handle(cufftHandle handle) {
  return Plans::all().find(handle) != nullptr ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

}  // namespace

// NOLINTBEGIN(readability-non-const-parameter): the signatures are cuFFT's.

cufftResult cufftGetVersion(int* version) {
  if (version == nullptr) {
    return CUFFT_INVALID_VALUE;
  }
  *version = CUFFT_VERSION;
  return CUFFT_SUCCESS;
}

cufftResult cufftGetProperty(libraryPropertyType type, int* value) {
  constexpr std::array parts = {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
  if (value == nullptr) {
    return CUFFT_INVALID_VALUE;
  }
  if (static_cast<std::size_t>(type) >= parts.size()) {
    return CUFFT_INVALID_TYPE;
  }
  *value = parts[type];
  return CUFFT_SUCCESS;
}

cufftResult cufftCreate(cufftHandle* plan) {
  if (plan == nullptr) {
    return CUFFT_INVALID_VALUE;
  }
  *plan = Plans::all().create();
  return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan) {
  return Plans::all().destroy(plan) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  Plan* const found = Plans::all().find(plan);
  if (found == nullptr) {
    return CUFFT_INVALID_PLAN;
  }
  found->stream = stream;
  return CUFFT_SUCCESS;
}

cufftResult cufftGetSize(cufftHandle plan, size_t* workSize) {
  const Plan* const found = Plans::all().find(plan);
  return found != nullptr && found->transform ? give_work_size(workSize) : CUFFT_INVALID_PLAN;
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int /*autoAllocate*/) {
  return check_handle(plan);
}

cufftResult cufftSetWorkArea(cufftHandle plan, void* /*workArea*/) { return check_handle(plan); }

cufftResult cufftPlan1d(cufftHandle* plan, int nx, cufftType type, int batch) {
  return create_and_make(plan, basic({nx}, type, batch));
}

cufftResult cufftPlan2d(cufftHandle* plan, int nx, int ny, cufftType type) {
  return create_and_make(plan, basic({nx, ny}, type));
}

cufftResult cufftPlan3d(cufftHandle* plan, int nx, int ny, int nz, cufftType type) {
  return create_and_make(plan, basic({nx, ny, nz}, type));
}

cufftResult cufftPlanMany(cufftHandle* plan, int rank, int* n, int* inembed, int istride, int idist,
                          int* onembed, int ostride, int odist, cufftType type, int batch) {
  const Request request =
      read_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
  return create_and_make(plan, request);
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* workSize) {
  return make(plan, basic({nx}, type, batch), workSize);
}

cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* workSize) {
  return make(plan, basic({nx, ny}, type), workSize);
}

cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t* workSize) {
  return make(plan, basic({nx, ny, nz}, type), workSize);
}

cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int* n, int* inembed, int istride,
                              int idist, int* onembed, int ostride, int odist, cufftType type,
                              int batch, size_t* workSize) {
  const Request request =
      read_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
  return make(plan, request, workSize);
}

cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long* n, long long* inembed,
                                long long istride, long long idist, long long* onembed,
                                long long ostride, long long odist, cufftType type, long long batch,
                                size_t* workSize) {
  const Request request =
      read_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
  return make(plan, request, workSize);
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                                long long istride, long long idist, cudaDataType inputType,
                                long long* onembed, long long ostride, long long odist,
                                cudaDataType outputType, long long batch, size_t* workSize,
                                cudaDataType executionType) {
  const Request request =
      of_data_types(rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                    {inputType, outputType, executionType}, batch);
  return make(plan, request, workSize);
}

cufftResult cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* workSize) {
  return get_size(plan, basic({nx}, type, batch), workSize);
}

cufftResult cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* workSize) {
  return get_size(plan, basic({nx, ny}, type), workSize);
}

cufftResult cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                           size_t* workSize) {
  return get_size(plan, basic({nx, ny, nz}, type), workSize);
}

cufftResult cufftGetSizeMany(cufftHandle plan, int rank, int* n, int* inembed, int istride,
                             int idist, int* onembed, int ostride, int odist, cufftType type,
                             int batch, size_t* workSize) {
  const Request request =
      read_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
  return get_size(plan, request, workSize);
}

cufftResult cufftGetSizeMany64(cufftHandle plan, int rank, long long* n, long long* inembed,
                               long long istride, long long idist, long long* onembed,
                               long long ostride, long long odist, cufftType type, long long batch,
                               size_t* workSize) {
  const Request request =
      read_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
  return get_size(plan, request, workSize);
}

cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                               long long istride, long long idist, cudaDataType inputType,
                               long long* onembed, long long ostride, long long odist,
                               cudaDataType outputType, long long batch, size_t* workSize,
                               cudaDataType executionType) {
  const Request request =
      of_data_types(rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                    {inputType, outputType, executionType}, batch);
  return get_size(plan, request, workSize);
}

cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t* workSize) {
  return estimate(basic({nx}, type, batch), workSize);
}

cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t* workSize) {
  return estimate(basic({nx, ny}, type), workSize);
}

cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t* workSize) {
  return estimate(basic({nx, ny, nz}, type), workSize);
}

cufftResult cufftEstimateMany(int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                              int ostride, int odist, cufftType type, int batch, size_t* workSize) {
  const Request request =
      read_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, type, batch);
  return estimate(request, workSize);
}

// NOLINTEND(readability-non-const-parameter)

#include <cstdint>

#include "cufftXt.h"
#include "libraries/cufft/plans.hpp"
#include "runtime/library_work.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::cufft;

namespace {

/// Real data too must be aligned as complex numbers are.
bool is_usable(const void* data, const Problem& problem) {
  const std::size_t alignment =
      problem.is_double() ? sizeof(cufftDoubleComplex) : sizeof(cufftComplex);
  return data != nullptr && reinterpret_cast<std::uintptr_t>(data) % alignment == 0;
}

/// `type` is the one that the function's name states, if it states one.
cufftResult execute(const char* name, std::optional<cufftType> type, cufftHandle handle,
                    void* input, void* output, int direction) {
  const Plan* const plan = Plans::all().find(handle);
  if (plan == nullptr || !plan->transform) {
    return CUFFT_INVALID_PLAN;
  }
  const Problem& problem = plan->transform->problem();
  if (!is_usable(input, problem) || !is_usable(output, problem)) {
    return CUFFT_INVALID_VALUE;
  }
  if (type && type != problem.type) {
    return CUFFT_EXEC_FAILED;
  }
  if (problem.is_real(Side::input)) {
    direction = CUFFT_FORWARD;
  } else if (problem.is_real(Side::output)) {
    direction = CUFFT_INVERSE;
  } else if (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE) {
    return CUFFT_INVALID_VALUE;
  }
  const auto work = [=, transform = plan->transform] {
    transform->run(input, output, direction == CUFFT_INVERSE);
  };
  return queue_library_work(plan->stream, name, work) == cudaSuccess ? CUFFT_SUCCESS
                                                                     : CUFFT_EXEC_FAILED;
}

}  // namespace

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* input, cufftComplex* output,
                         int direction) {
  return execute(__func__, CUFFT_C2C, plan, input, output, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal* input, cufftComplex* output) {
  return execute(__func__, CUFFT_R2C, plan, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* input, cufftReal* output) {
  return execute(__func__, CUFFT_C2R, plan, input, output, CUFFT_INVERSE);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleComplex* output,
                         int direction) {
  return execute(__func__, CUFFT_Z2Z, plan, input, output, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* input, cufftDoubleComplex* output) {
  return execute(__func__, CUFFT_D2Z, plan, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleReal* output) {
  return execute(__func__, CUFFT_Z2D, plan, input, output, CUFFT_INVERSE);
}

cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction) {
  return execute(__func__, std::nullopt, plan, input, output, direction);
}

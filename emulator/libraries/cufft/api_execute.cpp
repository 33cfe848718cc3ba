#include <cstdint>

#include "cufftXt.h"
#include "libraries/cufft/plans.hpp"
#include "runtime/library_work.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::cufft;

namespace {

/// Real data too must be aligned as complex numbers are.
bool is_aligned(const void* data, const Problem& problem) {
  const std::size_t alignment =
      problem.is_double() ? sizeof(cufftDoubleComplex) : sizeof(cufftComplex);
  return reinterpret_cast<std::uintptr_t>(data) % alignment == 0;
}

bool can_go(int direction, const Problem& problem) {
  return (direction == CUFFT_FORWARD && !problem.is_real(Side::output)) ||
         (direction == CUFFT_INVERSE && !problem.is_real(Side::input));
}

/// As on a GPU, the plan decides the type of the data, and the function only the direction.
cufftResult execute(const char* name, cufftHandle handle, void* input, void* output,
                    int direction) {
  const Plan* const plan = Plans::all().find(handle);
  if (plan == nullptr || !plan->transform) {
    return CUFFT_INVALID_PLAN;
  }
  const Problem& problem = plan->transform->problem();
  if (!is_aligned(input, problem) || !is_aligned(output, problem) || !can_go(direction, problem)) {
    return CUFFT_INVALID_VALUE;
  }
  if (output == nullptr) {
    return CUFFT_EXEC_FAILED;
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
  return execute(__func__, plan, input, output, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal* input, cufftComplex* output) {
  return execute(__func__, plan, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* input, cufftReal* output) {
  return execute(__func__, plan, input, output, CUFFT_INVERSE);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleComplex* output,
                         int direction) {
  return execute(__func__, plan, input, output, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* input, cufftDoubleComplex* output) {
  return execute(__func__, plan, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* input, cufftDoubleReal* output) {
  return execute(__func__, plan, input, output, CUFFT_INVERSE);
}

cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction) {
  return execute(__func__, plan, input, output, direction);
}

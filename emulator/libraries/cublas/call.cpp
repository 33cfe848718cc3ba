#include "libraries/cublas/call.hpp"

#include <memory>

#include "cuda_runtime_api.h"
#include "runtime/messages.hpp"

namespace cuweld::emulator::cublas {
namespace {

cublasStatus_t status_of(cudaError_t error) {
  if (error == cudaErrorStreamCaptureUnsupported) {
    return CUBLAS_STATUS_INTERNAL_ERROR;
  }
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace

cublasStatus_t Call::check(std::initializer_list<Problem> problems) const {
  if (handle == nullptr) {
    return CUBLAS_STATUS_NOT_INITIALIZED;
  }
  for (const Problem problem : problems) {
    if (problem != nullptr) {
      say(std::string(name) + " has an invalid argument: " + problem);
      return CUBLAS_STATUS_INVALID_VALUE;
    }
  }
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t Call::unsupported() const {
  return handle == nullptr ? CUBLAS_STATUS_NOT_INITIALIZED : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t Call::queue(std::function<void()> work) const {
  return status_of(queue_library_work(handle->stream, name, std::move(work)));
}

cublasStatus_t Call::queue_for(const Array& result, std::function<Complex()> work) const {
  if (has_scalars_on_device()) {
    return queue([result, work = std::move(work)] {
      const Complex value = work();
      library_writes(result.memory(1));
      result.set(0, value);
    });
  }

  // The work rounds the number, so that the host's rounding mode and traps have no part in it. It
  // shares the number's place, because a graph that has captured it outlives this call.
  const auto place = std::make_shared<cuDoubleComplex>();
  const cublasStatus_t status = queue([place, type = result.type(), work = std::move(work)] {
    Array(place.get(), type).set(0, work());
  });
  if (status != CUBLAS_STATUS_SUCCESS) {
    return status;
  }
  if (const cudaError_t error = cudaStreamSynchronize(handle->stream)) {
    return status_of(error);
  }
  // The dot of a GPU also copies, and so programs get away with a result in device memory.
  cudaMemcpyAsync(result.start(), place.get(), bytes_of(result.type()), cudaMemcpyDefault,
                  handle->stream);
  return status_of(cudaStreamSynchronize(handle->stream));
}

}  // namespace cuweld::emulator::cublas

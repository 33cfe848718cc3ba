#include "runtime/errors.hpp"

#include <atomic>
#include <utility>

#include "runtime/device_library.hpp"

namespace cuweld::emulator {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
std::atomic<cudaError_t> kernel_fault = cudaSuccess;
std::atomic<cudaError_t> reported_fault = cudaSuccess;

}  // namespace

cudaError_t record(cudaError_t status) {
  if (status != cudaSuccess) {
    last_error = status;
  }
  return status;
}

cudaError_t sticky_error() { return reported_fault; }

void set_kernel_fault(cudaError_t fault) { kernel_fault = fault; }

bool has_kernel_fault() { return kernel_fault != cudaSuccess; }

void clear_kernel_fault() { kernel_fault = reported_fault = last_error = cudaSuccess; }

cudaError_t wait_for_device() {
  flush_device_output();
  return reported_fault = kernel_fault.load();
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaPeekAtLastError() { return last_error; }

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }

#define CUWELD_NAME_CASE(name, code, text) \
  case name:                               \
    return #name;
#define CUWELD_TEXT_CASE(name, code, text) \
  case name:                               \
    return text;

const char* cudaGetErrorName(cudaError_t error) {
  switch (error) {
    CUWELD_ERRORS(CUWELD_NAME_CASE)
    default:
      return "unrecognized error code";
  }
}

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    CUWELD_ERRORS(CUWELD_TEXT_CASE)
    default:
      return "unrecognized error code";
  }
}

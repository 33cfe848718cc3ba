#include "runtime/errors.hpp"

#include <atomic>

#include "runtime/children.hpp"
#include "runtime/device_library.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator {
namespace {

struct Health {
  std::atomic<cudaError_t> kernel_fault = cudaSuccess;
  std::atomic<cudaError_t> reported_fault = cudaSuccess;
  std::atomic<std::uint64_t> waits = 0;
};

thread_local cudaError_t host_thread_error = cudaSuccess;

Health& health() { return process_wide<Health>(); }

void set_last_error(cudaError_t error) {
  if (cuweld_on_device) {
    set_device_thread_error(error);
  } else {
    host_thread_error = error;
  }
}

}  // namespace

cudaError_t record(cudaError_t status) {
  if (status != cudaSuccess) {
    set_last_error(status);
  }
  return status;
}

cudaError_t sticky_error() { return health().reported_fault; }

void set_kernel_fault(cudaError_t fault) { health().kernel_fault = fault; }

bool has_kernel_fault() { return health().kernel_fault != cudaSuccess; }

void clear_kernel_fault() {
  health().kernel_fault = health().reported_fault = host_thread_error = cudaSuccess;
}

cudaError_t wait_for_device() {
  flush_device_output();
  ++health().waits;
  return health().reported_fault = health().kernel_fault.load();
}

std::uint64_t count_of_waits() { return health().waits; }

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaPeekAtLastError() {
  return cuweld_on_device ? device_thread_error() : host_thread_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  set_last_error(cudaSuccess);
  return error;
}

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

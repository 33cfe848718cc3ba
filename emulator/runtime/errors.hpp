#pragma once

#include <cstdint>

#include "cuda_runtime_api.h"
#include "runtime/checker.hpp"

namespace cuweld::emulator {

/// Returns `status`, and keeps a failure for cudaGetLastError.
cudaError_t record(cudaError_t status);

/// The fault that has ruined the context, once the host has heard of it.
cudaError_t sticky_error();

/// A kernel failed. As on a GPU, the host hears of it when it next waits for the device.
void set_kernel_fault(cudaError_t fault);
bool has_kernel_fault();
void clear_kernel_fault();

/// What every call that waits for the device does: prints the kernels' output and reports a fault.
cudaError_t wait_for_device();
std::uint64_t count_of_waits();

/// Runs the body of a runtime function that needs a working context.
template <typename Body>
cudaError_t with_context(Body body) {
  const cudaError_t ruined = sticky_error();
  return record(ruined != cudaSuccess ? ruined : body());
}

/// Runs the body of a runtime function that takes a device's number.
template <typename Body>
cudaError_t about_device(int ordinal, Body body) {
  return record(ordinal == 0 ? body() : cudaErrorInvalidDevice);
}

inline cudaError_t valid_if(bool condition, cudaError_t otherwise = cudaErrorInvalidValue) {
  return condition ? cudaSuccess : otherwise;
}

/// Hands a result back through a pointer that the caller may have left null.
template <typename T, typename Value>
cudaError_t give(T* destination, const Value& value) {
  if (destination == nullptr) {
    return cudaErrorInvalidValue;
  }
  if constexpr (checker::is_on) {
    if (cuweld_on_device) {
      checker::written_for_device_thread(destination, sizeof *destination);
    }
  }
  *destination = static_cast<T>(value);
  return cudaSuccess;
}

}  // namespace cuweld::emulator

#pragma once

#include "runtime/work.hpp"

// Runs kernels, and the work that their threads queue: CUDA 12's dynamic parallelism. A child runs
// after its parent's grid has ended, and before the parent counts as done.
namespace cuweld::emulator {

void perform(const KernelLaunch& launch, checker::Step step);

// For device code. Its streams and events belong to its grid, and last as long as its children.

cudaError_t queue_child(cudaStream_t stream, Work work);
cudaStream_t create_device_stream();
cudaEvent_t create_device_event();
bool is_device_stream(cudaStream_t stream);
/// Null if the handle is not valid.
std::shared_ptr<CUevent_st> find_device_event(cudaEvent_t event);

/// Each device thread has a last error of its own.
cudaError_t device_thread_error();
void set_device_thread_error(cudaError_t error);

}  // namespace cuweld::emulator

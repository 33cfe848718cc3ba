#include <span>
#include <utility>

#include "runtime/block.hpp"
#include "runtime/capture.hpp"
#include "runtime/device.hpp"
#include "runtime/kernels.hpp"
#include "runtime/launches.hpp"

namespace cuweld::emulator {
namespace {

/// The innermost <<<...>>> of the calling thread. A device thread can wait while it works out the
/// arguments, and then others of its block make launches on the same thread of the host.
Launch*& pending_launch() {
  if (cuweld_on_device) {
    static thread_local std::vector<Launch*> of_device_threads(most_threads_in_block);
    return of_device_threads[thread_in_block()];
  }
  static thread_local Launch* of_host_thread;
  return of_host_thread;
}

cudaError_t launch_in(cudaStream_t handle, KernelLaunch&& launch) {
  const cudaError_t status = submit(handle, describe_launch(std::move(launch)));
  // Unlike a copy, a launch that fails spoils its capture.
  if (status != cudaSuccess && !cuweld_on_device) {
    if (CUstream_st* const stream = find_stream(handle)) {
      invalidate_capture(*stream);
    }
  }
  return status;
}

/// Two attributes name an event that may be recorded before the kernel ends, and at the latest
/// then. Those go to `events`.
cudaError_t take_attribute(const cudaLaunchAttribute& attribute, KernelLaunch& launch,
                           std::vector<cudaEvent_t>& events) {
  if (attribute.id == cudaLaunchAttributeProgrammaticEvent) {
    events.push_back(attribute.val.programmaticEvent.event);
  } else if (attribute.id == cudaLaunchAttributeLaunchCompletionEvent) {
    events.push_back(attribute.val.launchCompletionEvent.event);
  } else {
    launch.attributes.set(attribute.id, attribute.val);
    return check_launch_attribute(attribute.id, attribute.val);
  }
  if (!Handles<CUevent_st>::is_valid(events.back())) {
    return cudaErrorInvalidResourceHandle;
  }
  return valid_if((events.back()->flags & cudaEventDisableTiming) != 0, cudaErrorNotSupported);
}

template <typename Body>
cudaError_t with_kernel(const void* function, Body body) {
  return with_context([&] {
    Kernel* const kernel = find_kernel(function);
    return kernel != nullptr && has_device_code(*kernel) ? body(*kernel)
                                                         : cudaErrorInvalidDeviceFunction;
  });
}

}  // namespace

Launch::Launch(dim3 grid_size, dim3 block_size, size_t shared, cudaStream_t in_stream,
               Site at) noexcept
    : grid(grid_size),
      block(block_size),
      shared_bytes(shared),
      stream(in_stream),
      site(at),
      outer(std::exchange(pending_launch(), this)) {}

Launch::~Launch() { pending_launch() = outer; }

void start(Kernel& kernel, void** arguments) noexcept {
  Launch* launch = pending_launch();
  // In `a<<<...>>>(), b<<<...>>>()` the first is spent, yet still alive.
  while (launch != nullptr && launch->kernel != nullptr) {
    launch = launch->outer;
  }
  if (launch == nullptr) {
    record(cudaErrorMissingConfiguration);
    return;
  }
  launch->kernel = &kernel;
  launch_in(launch->stream, {&kernel,
                             launch->grid,
                             launch->block,
                             launch->shared_bytes,
                             {kernel, arguments},
                             {},
                             launch->site});
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel,
                                void** arguments) {
  if (launch == nullptr || (launch->numAttrs > 0 && launch->attrs == nullptr)) {
    return record(cudaErrorInvalidValue);
  }
  return with_kernel(kernel, [&](const Kernel& found) {
    KernelLaunch work{
        &found, launch->gridDim, launch->blockDim, launch->dynamicSmemBytes, {found, arguments}};
    std::vector<cudaEvent_t> events;
    for (const cudaLaunchAttribute& attribute : std::span(launch->attrs, launch->numAttrs)) {
      if (const cudaError_t status = take_attribute(attribute, work, events);
          status != cudaSuccess) {
        return status;
      }
    }
    cudaError_t status = launch_in(launch->stream, std::move(work));
    for (size_t i = 0; i < events.size() && status == cudaSuccess; ++i) {
      status = cudaEventRecord(events[i], launch->stream);
    }
    return status;
  });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  const cudaLaunchConfig_t launch{grid, block, shared_bytes, stream, nullptr, 0};
  return cudaLaunchKernelExC(&launch, kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  cudaLaunchAttribute cooperative{};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  const cudaLaunchConfig_t launch{grid, block, shared_bytes, stream, &cooperative, 1};
  return cudaLaunchKernelExC(&launch, kernel, arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return with_kernel(kernel, [&](const Kernel& found) {
    cudaFuncAttributes answer{};
    answer.sharedSizeBytes = found.static_shared_bytes;
    answer.maxThreadsPerBlock = static_cast<int>(found.max_threads);
    answer.numRegs = 32;
    answer.ptxVersion = answer.binaryVersion = 80;
    answer.maxDynamicSharedSizeBytes = static_cast<int>(most_dynamic_shared(found));
    answer.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    return give(attributes, answer);
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return with_kernel(kernel, [&](Kernel& found) {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      return valid_if(value >= cudaSharedmemCarveoutDefault &&
                      value <= cudaSharedmemCarveoutMaxShared);
    }
    const bool is_valid = attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
                          found.static_shared_bytes + value <= most_shared_bytes;
    return give(is_valid ? &found.max_dynamic_shared_bytes : nullptr, value);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*banks*/) {
  return with_kernel(kernel, [](const Kernel&) { return cudaSuccess; });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache preference) {
  return with_kernel(
      kernel, [&](const Kernel&) { return valid_if(preference <= cudaFuncCachePreferEqual); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t shared_bytes) {
  return with_kernel(kernel, [&](const Kernel& found) {
    return threads > 0 ? give(blocks, blocks_per_multiprocessor(found, threads, shared_bytes))
                       : cudaErrorInvalidValue;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags) {
  if (flags > cudaOccupancyDisableCachingOverride) {
    return record(cudaErrorInvalidValue);
  }
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* kernel, int blocks,
                                                      int threads) {
  return with_kernel(kernel, [&](const Kernel& found) {
    if (blocks <= 0 || threads <= 0 || blocks_per_multiprocessor(found, threads, 0) < blocks) {
      return cudaErrorInvalidValue;
    }
    const size_t share = properties().sharedMemPerMultiprocessor / blocks / shared_memory_granule *
                         shared_memory_granule;
    const size_t taken = properties().reservedSharedMemPerBlock + found.static_shared_bytes;
    return give(bytes, std::min(share - taken, most_dynamic_shared(found)));
  });
}

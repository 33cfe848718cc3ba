#include <algorithm>
#include <span>
#include <utility>

#include "runtime/checker.hpp"
#include "runtime/device.hpp"
#include "runtime/device_library.hpp"
#include "runtime/grid.hpp"
#include "runtime/streams.hpp"

namespace cuweld::emulator {
namespace {

thread_local Launch* pending_launch;

std::size_t most_dynamic_shared(const Kernel& kernel) {
  const std::size_t usual = properties().sharedMemPerBlock;
  return kernel.max_dynamic_shared_bytes >= 0 ? kernel.max_dynamic_shared_bytes
                                              : usual - std::min(usual, kernel.static_shared_bytes);
}

int blocks_per_multiprocessor(const Kernel& kernel, unsigned threads, std::size_t shared_bytes) {
  const cudaDeviceProp& device = properties();
  if (threads > kernel.max_threads || shared_bytes > most_dynamic_shared(kernel)) {
    return 0;
  }
  const std::size_t shared = (kernel.static_shared_bytes + shared_bytes + 127) / 128 * 128 +
                             device.reservedSharedMemPerBlock;
  return std::min(
      {device.maxBlocksPerMultiProcessor,
       static_cast<int>(device.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32)),
       static_cast<int>(device.sharedMemPerMultiprocessor / shared)});
}

bool fits(dim3 size, const int* limits) {
  return size.x - 1 < static_cast<unsigned>(limits[0]) &&
         size.y - 1 < static_cast<unsigned>(limits[1]) &&
         size.z - 1 < static_cast<unsigned>(limits[2]);
}

cudaError_t run(const Kernel& kernel, void** arguments, const Launch& launch, bool is_cooperative) {
  return in_stream(launch.stream, [&] {
    const cudaDeviceProp& device = properties();
    Grid grid{kernel, arguments, launch, is_cooperative, 0};
    if (!fits(launch.grid, device.maxGridSize) || !fits(launch.block, device.maxThreadsDim) ||
        std::cmp_greater(grid.block_size(), device.maxThreadsPerBlock)) {
      return cudaErrorInvalidValue;
    }
    grid.most_resident = device.multiProcessorCount *
                         blocks_per_multiprocessor(kernel, grid.block_size(), launch.shared_bytes);
    if (grid.most_resident == 0) {
      return cudaErrorInvalidValue;
    }
    if (is_cooperative && grid.block_count() > grid.most_resident) {
      return cudaErrorCooperativeLaunchTooLarge;
    }
    if (!has_kernel_fault()) {
      const checker::CheckedOperation operation(launch.stream, &grid);
      run_grid(grid);
      order_device_output();
    }
    if (grid.error != cudaSuccess) {
      set_kernel_fault(grid.error);
    }
    return cudaSuccess;
  });
}

/// A kernel, called without its arguments, only takes their addresses before it says what it is.
template <typename Body>
cudaError_t with_kernel(const void* function, Body body) {
  return with_context([&] {
    Launch question({}, {});
    question.only_describe = true;
    if (function != nullptr) {
      // Room for arguments passed on the stack, which the callee may read and write.
      std::array<volatile char, 32768> room;
      room[0] = 0;
      reinterpret_cast<void (*)()>(const_cast<void*>(function))();
      room[1] = 0;
    }
    return question.kernel != nullptr ? body(*question.kernel) : cudaErrorInvalidDeviceFunction;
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
      outer(std::exchange(pending_launch, this)) {}

Launch::~Launch() { pending_launch = outer; }

void start(Kernel& kernel, void** arguments) noexcept {
  Launch* launch = pending_launch;
  // In `a<<<...>>>(), b<<<...>>>()` the first is spent, yet still alive.
  while (launch != nullptr && launch->kernel != nullptr) {
    launch = launch->outer;
  }
  if (launch == nullptr) {
    record(cudaErrorMissingConfiguration);
    return;
  }
  launch->kernel = &kernel;
  if (!launch->only_describe) {
    run(kernel, arguments, *launch, false);
  }
}

}  // namespace cuweld::emulator

using namespace cuweld::emulator;

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return with_kernel(kernel, [&](const Kernel& found) {
    return run(found, arguments, {grid, block, shared_bytes, stream}, false);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel,
                                void** arguments) {
  if (launch == nullptr || (launch->numAttrs > 0 && launch->attrs == nullptr)) {
    return record(cudaErrorInvalidValue);
  }
  bool is_cooperative = false;
  for (const cudaLaunchAttribute& attribute : std::span(launch->attrs, launch->numAttrs)) {
    if (attribute.id == cudaLaunchAttributeCooperative) {
      is_cooperative = attribute.val.cooperative != 0;
    } else if (attribute.id == cudaLaunchAttributeClusterDimension) {
      return record(cudaErrorInvalidClusterSize);
    }
  }
  return with_kernel(kernel, [&](const Kernel& found) {
    return run(found, arguments,
               {launch->gridDim, launch->blockDim, launch->dynamicSmemBytes, launch->stream},
               is_cooperative);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  return with_kernel(kernel, [&](const Kernel& found) {
    return run(found, arguments, {grid, block, shared_bytes, stream}, true);
  });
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

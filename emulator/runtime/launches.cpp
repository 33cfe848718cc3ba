#include "runtime/launches.hpp"

#include <algorithm>
#include <utility>

#include "runtime/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/kernels.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {
namespace {

bool fits(dim3 size, const int* limits) {
  return size.x - 1 < static_cast<unsigned>(limits[0]) &&
         size.y - 1 < static_cast<unsigned>(limits[1]) &&
         size.z - 1 < static_cast<unsigned>(limits[2]);
}

unsigned count_of(dim3 block) { return block.x * block.y * block.z; }

bool is_resident_at_once(const KernelLaunch& launch) {
  return std::uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z <=
         most_resident_blocks(launch);
}

bool has_clusters(dim3 size) { return size.x > 1 || size.y > 1 || size.z > 1; }

}  // namespace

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
  const std::size_t shared =
      (kernel.static_shared_bytes + shared_bytes + shared_memory_granule - 1) /
          shared_memory_granule * shared_memory_granule +
      device.reservedSharedMemPerBlock;
  return std::min(
      {device.maxBlocksPerMultiProcessor,
       static_cast<int>(device.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32)),
       static_cast<int>(device.sharedMemPerMultiprocessor / shared)});
}

unsigned most_resident_blocks(const KernelLaunch& launch) {
  return properties().multiProcessorCount *
         blocks_per_multiprocessor(*launch.kernel, count_of(launch.block), launch.shared_bytes);
}

Described describe_launch(KernelLaunch&& launch) {
  const cudaDeviceProp& device = properties();
  if (!has_device_code(*launch.kernel)) {
    return cudaErrorInvalidDeviceFunction;
  }
  if (!fits(launch.grid, device.maxGridSize) || !fits(launch.block, device.maxThreadsDim) ||
      std::cmp_greater(count_of(launch.block), device.maxThreadsPerBlock) ||
      most_resident_blocks(launch) == 0) {
    return cuweld_on_device ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
  }
  if (launch.arguments.values() == nullptr && launch.kernel->argument_bytes[0] != 0) {
    return cudaErrorInvalidValue;
  }
  if (launch.is_cooperative() && !is_resident_at_once(launch)) {
    return cudaErrorCooperativeLaunchTooLarge;
  }
  return std::move(launch);
}

cudaError_t check_launch_attribute(cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue& value) {
  switch (id) {
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributeAccessPolicyWindow:
    case cudaLaunchAttributeCooperative:
    case cudaLaunchAttributeClusterSchedulingPolicyPreference:
    case cudaLaunchAttributeProgrammaticStreamSerialization:
    case cudaLaunchAttributePriority:
    case cudaLaunchAttributeMemSyncDomainMap:
    case cudaLaunchAttributeMemSyncDomain:
    case cudaLaunchAttributePreferredClusterDimension:
    case cudaLaunchAttributePreferredSharedMemoryCarveout:
    case cudaLaunchAttributeNvlinkUtilCentricScheduling:
      return cudaSuccess;
    case cudaLaunchAttributeClusterDimension:
      // Clusters came with compute capability 9.0.
      return valid_if(!has_clusters({value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}),
                      cudaErrorInvalidClusterSize);
    case cudaLaunchAttributeDeviceUpdatableKernelNode:
      if (value.deviceUpdatableKernelNode.deviceUpdatable == 0) {
        return cudaSuccess;
      }
      say("cudaLaunchAttributeDeviceUpdatableKernelNode is not emulated\n  fix: update the node "
          "from the host, with cudaGraphExecKernelNodeSetParams");
      return cudaErrorNotSupported;
    default:
      return cudaErrorInvalidValue;
  }
}

}  // namespace cuweld::emulator

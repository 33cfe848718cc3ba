#pragma once

#include "runtime/work.hpp"

// Which launches the device accepts, and how much of one it holds at a time.
namespace cuweld::emulator {

Described describe_launch(KernelLaunch&& launch);
cudaError_t check_launch_attribute(cudaLaunchAttributeID id, const cudaLaunchAttributeValue& value);

std::size_t most_dynamic_shared(const Kernel& kernel);
int blocks_per_multiprocessor(const Kernel& kernel, unsigned threads, std::size_t shared_bytes);
unsigned most_resident_blocks(const KernelLaunch& launch);

}  // namespace cuweld::emulator

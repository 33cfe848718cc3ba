// What translated PTX asks of the runtime, besides waiting: mostly special registers.
#include "cuweld/ptx/threads.h"
#include "runtime/block.hpp"
#include "runtime/device.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator::ptx {

u32 warps_in_multiprocessor() noexcept { return properties().maxThreadsPerMultiProcessor / 32; }
u32 multiprocessor_count() noexcept { return properties().multiProcessorCount; }

// Blocks are dealt out in turn.
u32 multiprocessor() noexcept {
  const u64 rank = blockIdx.x + gridDim.x * (blockIdx.y + u64{gridDim.y} * blockIdx.z);
  return rank % multiprocessor_count();
}

u32 dynamic_shared_bytes() noexcept { return this_block->grid().launch.shared_bytes; }

u32 total_shared_bytes() noexcept {
  constexpr u32 granule = 128;
  const u32 bytes = this_block->grid().kernel.static_shared_bytes + dynamic_shared_bytes();
  return (bytes + granule - 1) / granule * granule;
}

void stop_at_unknown_spelling(Site site) noexcept {
  stop_program(to_text(site) + ": the inline PTX that this \"C\" operand makes is not emulated",
               "put plain CUDA C++ under #ifdef __CUWELD_EMULATOR__");
}

}  // namespace cuweld::emulator::ptx

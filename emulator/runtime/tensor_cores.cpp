// What include/cuweld/tensor_cores.h needs from the runtime.

#include "cuweld/tensor_cores.h"

#include <utility>

#include "runtime/checker.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {

const bool checks_for_races = checker::is_on;

void take_posted_by_warp(void** lanes, Site site) noexcept {
  const unsigned first = thread_in_block() - lane();
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  for (unsigned at = 0; at < 32; ++at) {
    const void* const posted =
        first + at < threads ? std::exchange(posted_by(first + at), nullptr) : nullptr;
    if (posted == nullptr) {
      stop_program(to_text(site) + ": lane " + std::to_string(at) +
                       " takes no part in mma_sync, in " + this_thread_text(),
                   "call it from all 32 lanes of a warp, as a GPU needs too");
    }
    lanes[at] = const_cast<void*>(posted);
  }
}

}  // namespace cuweld::emulator

#include "cuweld/split_barriers.h"

#include "runtime/block.hpp"
#include "runtime/ptx_checker.hpp"

namespace cuweld::emulator {

void wait_for_others(Site site) noexcept { this_block->wait_for_others(site); }

void note_arrival(const void* barrier, bool completes_phase) noexcept {
  if constexpr (checker::is_on) {
    checker::thread_arrives(thread_in_block(), barrier);
    if (completes_phase) {
      checker::phase_completes(barrier);
    }
  }
}

void note_phase_seen(const void* barrier) noexcept {
  if constexpr (checker::is_on) {
    checker::thread_passes(thread_in_block(), barrier);
  }
}

void note_copy_began(const void* to, size_t bytes) noexcept {
  if constexpr (checker::is_on) {
    checker::async_copy_begins(static_cast<const char*>(to), bytes);
  }
}

void commit_copies() noexcept {
  if constexpr (checker::is_on) {
    checker::async_copies_committed();
  }
}

void wait_for_copies(size_t groups_left) noexcept {
  if constexpr (checker::is_on) {
    checker::async_groups_end(groups_left);
  }
}

void wait_for_all_copies() noexcept {
  if constexpr (checker::is_on) {
    checker::all_async_copies_end();
  }
}

}  // namespace cuweld::emulator

// PTX's barriers that have a number, and may be for only some of a block's warps. They count whole
// warps: one arrives when all of its live lanes have.
#include <utility>

#include "cuweld/ptx/barriers.h"
#include "runtime/block.hpp"
#include "runtime/ptx_checker.hpp"

namespace cuweld::emulator {

unsigned Block::reach_numbered_barrier(BarrierUse use, bool predicate, Site site) {
  if (use.number >= numbered_barriers_.size()) {
    abandon(cudaErrorIllegalInstruction);
  }
  Thread& self = current();
  self.site = site;
  self.value = predicate ? 1 : 0;
  self.barrier = use;
  has_numbered_barriers_ = true;
  warps_[self.rank / 32].at_numbered_barrier |= 1U << self.rank % 32;
  advance_numbered_barriers(self.rank / 32);
  return hand_over(wait(self));
}

void Block::advance_numbered_barriers(unsigned warp) {
  const unsigned live = warps_[warp].live;
  if (warps_[warp].at_numbered_barrier != live) {
    return;
  }
  warps_[warp].at_numbered_barrier = 0;
  if (live != 0) {
    count_warp_at_barrier(warp);
  }
  unsigned live_warps = 0;
  for (unsigned first = 0; first < size_; first += 32) {
    live_warps += warps_[first / 32].live != 0 ? 1 : 0;
  }
  for (NumberedBarrier& barrier : numbered_barriers_) {
    const unsigned expected = barrier.threads == 0 ? live_warps * 32 : barrier.threads;
    if (barrier.warps != 0 && barrier.warps * 32 >= expected) {
      release_numbered_barrier(barrier);
    }
  }
}

void Block::count_warp_at_barrier(unsigned warp) {
  const unsigned live = warps_[warp].live;
  const BarrierUse use = threads_[warp * 32 + __builtin_ctz(live)].barrier;
  NumberedBarrier& barrier = numbered_barriers_[use.number];
  barrier.threads = use.threads;
  ++barrier.warps;
  for (unsigned lanes = live; lanes != 0; lanes &= lanes - 1) {
    Thread& thread = threads_[warp * 32 + __builtin_ctz(lanes)];
    barrier.true_predicates += thread.value;
    (thread.barrier.waits ? barrier.waiting : ready_).push(thread);
    if constexpr (checker::is_on) {
      checker::thread_arrives(thread.rank, &barrier);
    }
  }
}

void Block::release_numbered_barrier(NumberedBarrier& barrier) {
  if constexpr (checker::is_on) {
    checker::phase_completes(&barrier);
  }
  for (Thread* thread = barrier.waiting.first(); thread != nullptr; thread = thread->following()) {
    thread->fiber.result = barrier.true_predicates;
    if constexpr (checker::is_on) {
      checker::thread_passes(thread->rank, &barrier);
    }
  }
  ready_.take(barrier.waiting);
  barrier = {};
}

unsigned sync_numbered(unsigned barrier, unsigned threads, bool predicate, Site site) noexcept {
  return this_block->reach_numbered_barrier({barrier, threads, true}, predicate, site);
}

void ptx::arrive_numbered(unsigned barrier, unsigned threads, Site site) noexcept {
  this_block->reach_numbered_barrier({barrier, threads, false}, false, site);
}

}  // namespace cuweld::emulator

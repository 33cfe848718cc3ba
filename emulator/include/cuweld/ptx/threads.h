// PTX's special registers, its operations among the lanes of a warp, and the ways to end a thread.
#pragma once

#include "../warp.h"
#include "registers.h"

namespace cuweld {
namespace emulator {
namespace ptx {

inline u32 warp_in_block() { return thread_in_block() / 32; }
inline u32 own_lane() { return 1u << lane(); }
inline u32 lower_lanes() { return own_lane() - 1; }
inline u32 higher_lanes() { return ~1u << lane(); }
u32 warps_in_multiprocessor() noexcept;
u32 multiprocessor() noexcept;
u32 multiprocessor_count() noexcept;
u32 dynamic_shared_bytes() noexcept;
u32 total_shared_bytes() noexcept;

// `limits` has the last lane of a section, and above it the bits that tell sections apart. The
// predicate says whether the lane that was asked for is within them.
template <Modifier mode, typename T>
CUWELD_WAITS Vector<2> shuffle(u64 value, u64 operand, u64 limits, u64 mask, Site site = {}) {
  const int self = shuffling_lane();
  const int step = operand & 31;
  const int section = limits >> 8 & 31;
  const int bound = (self & section) | (limits & 31 & ~section);
  const int source = mode == dot_up     ? self - step
                     : mode == dot_down ? self + step
                     : mode == dot_bfly ? self ^ step
                                        : (self & section) | (step & ~section);
  const bool is_within = mode == dot_up ? source >= bound : source <= bound;
  return {{hand_over(pass_shuffle(u32(mask), value, is_within ? source : self, site)), is_within}};
}

template <typename T>
u64 ballot(u64 predicate, u64 mask, Site site = {}) {
  return __ballot_sync(u32(mask), predicate != 0, site);
}

template <Modifier mode, typename T>
u64 vote(u64 predicate, u64 mask, Site site = {}) {
  if (mode == dot_all) return __all_sync(u32(mask), predicate != 0, site);
  if (mode == dot_any) return __any_sync(u32(mask), predicate != 0, site);
  return __uni_sync(u32(mask), predicate != 0, site);
}

template <typename T>
u64 match_any(u64 value, u64 mask, Site site = {}) {
  return __match_any_sync(u32(mask), T(value), site);
}

template <typename T>
Vector<2> match_all(u64 value, u64 mask, Site site = {}) {
  int are_equal = 0;
  const u32 lanes = __match_all_sync(u32(mask), T(value), &are_equal, site);
  return {{lanes, u64(are_equal)}};
}

template <Modifier operation, typename T>
u64 reduce(u64 value, u64 mask, Site site = {}) {
  const WarpOperation in_warp = operation == dot_add   ? WarpOperation::add
                                : operation == dot_min ? WarpOperation::min
                                : operation == dot_max ? WarpOperation::max
                                : operation == dot_and ? WarpOperation::bit_and
                                : operation == dot_or  ? WarpOperation::bit_or
                                                       : WarpOperation::bit_xor;
  return emulator::exchange(u32(mask), s64(T(value)), in_warp, site);
}

template <typename T>
__attribute__((always_inline)) inline u64 active_lanes(Site site = {}) {
  return __activemask(site);
}

inline void sync_warp(u64 mask, Site site = {}) { __syncwarp(u32(mask), site); }

template <typename T>
void sleep(u64 /*nanoseconds*/, Site site = {}) {
  poll(false, site);
}

// Ends the thread, however deep it is in calls.
[[noreturn]] void exit_thread() noexcept;

using emulator::trap;

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

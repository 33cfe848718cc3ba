// PTX's barriers and asynchronous copies.
#pragma once

#include "../split_barriers.h"
#include "memory.h"

namespace cuweld {
namespace emulator {
namespace ptx {

void arrive_numbered(unsigned barrier, unsigned threads, Site site) noexcept;

inline unsigned count_at(u64 barrier, u64 threads, bool predicate, Site site) {
  if (u32(barrier) != 0 || u32(threads) != 0) {
    return sync_numbered(u32(barrier), u32(threads), predicate, site);
  }
  // This one is __syncthreads(), but that warps may reach it in different places.
  return count_at_barrier(predicate, {site.file, site.line, Site::any_place});
}

inline void sync_barrier(u64 barrier, u64 threads = 0, Site site = {}) {
  count_at(barrier, threads, false, site);
}

inline void arrive_at(u64 barrier, u64 threads, Site site = {}) {
  arrive_numbered(u32(barrier), u32(threads), site);
}

template <Modifier operation, typename T>
u64 reduce_at_barrier(u64 barrier, u64 threads, u64 predicate, Site site = {}) {
  if (operation == dot_and) return count_at(barrier, threads, predicate == 0, site) == 0;
  const unsigned count = count_at(barrier, threads, predicate != 0, site);
  return operation == dot_or ? count != 0 : count;
}
template <Modifier operation, typename T>
u64 reduce_at_barrier(u64 barrier, u64 predicate, Site site = {}) {
  return reduce_at_barrier<operation, T>(barrier, 0, predicate, site);
}

template <Modifier space>
SplitBarrier split_barrier(u64 address) {
  return SplitBarrier(pointer<space, void>(address));
}

template <Modifier space>
void start_barrier(u64 address, u64 count) {
  split_barrier<space>(address).start(u32(count));
}

// It only lets the memory be used for something else.
inline void end_barrier(u64 /*address*/) {}

template <Modifier kind, Modifier space>
u64 arrive(u64 address, u64 count = 1) {
  return split_barrier<space>(address).arrive(u32(count), kind == dot_arrive_drop);
}

template <Modifier parity, Modifier space>
u64 test_barrier(u64 address, u64 token, Site site = {}) {
  SplitBarrier barrier = split_barrier<space>(address);
  return parity == dot_parity ? barrier.has_passed_parity(u32(token), site)
                              : barrier.has_passed(token, site);
}

inline u64 pending_count(u64 token) { return SplitBarrier::pending_before(token); }

inline void copy_to_shared(u64 to, u64 from, u64 bytes, u64 bytes_read = ~0ull) {
  copy_async(pointer<dot_shared, void>(to), pointer<dot_global, void>(from), u32(bytes),
             u32(bytes_read));
}
inline void copy_or_clear_shared(u64 to, u64 from, u64 bytes, u64 ignores_source) {
  copy_to_shared(to, from, bytes, ignores_source != 0 ? 0 : bytes);
}

template <Modifier noinc, Modifier space>
void arrive_after_copies(u64 address) {
  split_barrier<space>(address).arrive_after_copies(noinc == dot_noinc);
}

using emulator::commit_copies;
using emulator::wait_for_all_copies;
using emulator::wait_for_copies;

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

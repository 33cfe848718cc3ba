// Cooperative groups: grids, blocks, tiles and coalesced groups. Part of the cuweld emulator.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_
#if defined(__cplusplus) && defined(__CUDACC__)

#include "cuda_runtime.h"

namespace cooperative_groups {
namespace __v1 {
namespace details {

using namespace cuweld::emulator;

inline unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
inline unsigned low_bits(unsigned count) { return count >= 32 ? ~0u : (1u << count) - 1; }

// The lanes of `mask` whose ranks in it are first, first + 1, ... first + count - 1.
inline unsigned lanes_by_rank(unsigned mask, unsigned first, unsigned count) {
  unsigned lanes = 0;
  for (unsigned rank = 0; mask != 0; ++rank, mask &= mask - 1) {
    if (rank - first < count) lanes |= mask & -mask;
  }
  return lanes;
}

// Who is in a group, and where the group stands among those cut from the same parent.
struct Members {
  enum Kind { lanes, large_tile, block, grid } kind;
  unsigned mask;  // of a group within a warp
  unsigned long long rank, size;
  unsigned meta_rank, meta_size;

  static Members of_lanes(unsigned mask, unsigned meta_rank = 0, unsigned meta_size = 1) {
    return {lanes,     mask,     unsigned(__popc(mask & low_bits(lane()))), unsigned(__popc(mask)),
            meta_rank, meta_size};
  }

  Members tile(unsigned width) const {
    const unsigned index = rank / width, count = (size + width - 1) / width;
    if (width > 32) return {large_tile, 0, rank % width, width, index, count};
    if (kind == lanes) return of_lanes(lanes_by_rank(mask, index * width, width), index, count);
    return {lanes, low_bits(width) << (lane() / width * width), rank % width, width, index, count};
  }
};

}  // namespace details

class thread_group {
 public:
  explicit thread_group(const details::Members& members) : members_(members) {}

  unsigned long long size() const { return members_.size; }
  unsigned long long num_threads() const { return members_.size; }
  unsigned long long thread_rank() const { return members_.rank; }

  void sync(CUWELD_SITE) const {
    switch (members_.kind) {
      case details::Members::lanes:
        return __syncwarp(members_.mask, site);
      case details::Members::large_tile:
        return details::sync_large_tile(members_.size, site);
      case details::Members::block:
        return __syncthreads(site);
      case details::Members::grid:
        return details::sync_grid(site);
    }
  }

  const details::Members& members() const { return members_; }

 private:
  details::Members members_;
};

class thread_block : public thread_group {
 public:
  thread_block() : thread_group({details::Members::block, 0, thread_rank(), size(), 0, 1}) {}

  static void sync(CUWELD_SITE) { __syncthreads(site); }
  static unsigned size() { return details::block_size(); }
  static unsigned num_threads() { return size(); }
  static unsigned thread_rank() { return details::thread_in_block(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  grid_group() : thread_group({details::Members::grid, 0, thread_rank(), size(), 0, 1}) {}

  static bool is_valid() { return details::is_cooperative_launch(); }
  static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z);
  }
  static unsigned long long size() { return num_blocks() * details::block_size(); }
  static unsigned long long num_threads() { return size(); }
  static unsigned long long thread_rank() {
    return block_rank() * details::block_size() + details::thread_in_block();
  }
  static dim3 group_dim() { return gridDim; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 block_index() { return blockIdx; }
  static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

namespace details {

// What tiles and coalesced groups have in common. Everything is by rank, not by lane.
class Subgroup : public thread_group {
 public:
  using thread_group::thread_group;

  unsigned size() const { return members().size; }
  unsigned num_threads() const { return size(); }
  unsigned thread_rank() const { return members().rank; }
  unsigned meta_group_rank() const { return members().meta_rank; }
  unsigned meta_group_size() const { return members().meta_size; }

  template <typename T>
  T shfl(T value, int rank, CUWELD_SITE) const {
    const unsigned source = unsigned(rank) % size(), mask = members().mask;
    if (members().kind == Members::lanes) {
      const unsigned first = __builtin_ctz(mask);
      const bool is_run = mask >> first == low_bits(size());
      return shuffle(mask, value, is_run ? first + source : __fns(mask, 0, source + 1), site);
    }
    posted_by(thread_in_block()) = &value;
    sync(site);
    const T result = *static_cast<const T*>(posted_by(thread_in_block() - thread_rank() + source));
    sync(site);
    return result;
  }
  template <typename T>
  T shfl_up(T value, unsigned step, CUWELD_SITE) const {
    return shfl(value, thread_rank() >= step ? thread_rank() - step : thread_rank(), site);
  }
  template <typename T>
  T shfl_down(T value, unsigned step, CUWELD_SITE) const {
    return shfl(value, thread_rank() + step < size() ? thread_rank() + step : thread_rank(), site);
  }
  template <typename T>
  T shfl_xor(T value, unsigned bits, CUWELD_SITE) const {
    return shfl(value, (thread_rank() ^ bits) < size() ? thread_rank() ^ bits : thread_rank(),
                site);
  }

  int any(int predicate, CUWELD_SITE) const {
    int found =
        __any_sync(members().kind == Members::lanes ? members().mask : ~0u, predicate, site);
    for (unsigned bit = 32; bit < size(); bit *= 2) found |= shfl_xor(found, bit, site);
    return found;
  }
  int all(int predicate, CUWELD_SITE) const { return !any(!predicate, site); }
  unsigned ballot(int predicate, CUWELD_SITE) const {
    return by_rank(__ballot_sync(members().mask, predicate, site));
  }
  template <typename T>
  unsigned match_any(T value, CUWELD_SITE) const {
    return by_rank(__match_any_sync(members().mask, value, site));
  }
  template <typename T>
  unsigned match_all(T value, int& all_equal, CUWELD_SITE) const {
    return by_rank(__match_all_sync(members().mask, value, &all_equal, site));
  }

 private:
  unsigned by_rank(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rank = 0, rest = members().mask; rest != 0; ++rank, rest &= rest - 1) {
      if (lanes & rest & -rest) ranks |= 1u << rank;
    }
    return ranks;
  }
};

}  // namespace details

class coalesced_group : public details::Subgroup {
 public:
  using details::Subgroup::Subgroup;
};

template <unsigned Size, typename Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public details::Subgroup {
  static_assert(Size != 0 && Size <= 512 && (Size & (Size - 1)) == 0,
                "a tile's size is a power of two, up to 512");

 public:
  using details::Subgroup::Subgroup;
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

template <unsigned Size, typename Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  explicit thread_block_tile(const details::Members& members)
      : thread_block_tile<Size, void>(members) {}
};

// A GPU needs this scratch space for tiles above 32; the emulator does not.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) {
  return {};
}
inline thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(thread_block().members().tile(1));
}

__attribute__((always_inline)) inline coalesced_group coalesced_threads(CUWELD_SITE) {
  return coalesced_group(details::Members::of_lanes(__activemask(site)));
}

template <unsigned Size, typename Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent.members().tile(Size));
}
inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return thread_group(parent.members().tile(size));
}
inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return coalesced_group(parent.members().tile(size));
}

template <typename Label>
coalesced_group labeled_partition(const details::Subgroup& parent, Label label, CUWELD_SITE) {
  const unsigned same = __match_any_sync(parent.members().mask, label, site);
  const unsigned leader = __builtin_ctz(same);
  const unsigned leaders = __ballot_sync(parent.members().mask, details::lane() == leader, site);
  return coalesced_group(details::Members::of_lanes(
      same, __popc(leaders & details::low_bits(leader)), __popc(leaders)));
}
inline coalesced_group binary_partition(const details::Subgroup& parent, bool side, CUWELD_SITE) {
  const unsigned same = __match_any_sync(parent.members().mask, side, site);
  const bool is_split = same != parent.members().mask;
  return coalesced_group(details::Members::of_lanes(same, is_split && side, is_split ? 2 : 1));
}

template <typename Group>
void sync(const Group& group, CUWELD_SITE) {
  group.sync(site);
}
template <typename Group, typename Function, typename... Argument>
void invoke_one(const Group& group, Function&& function, Argument&&... argument) {
  if (group.thread_rank() == 0) function(static_cast<Argument&&>(argument)...);
}
template <typename Function, typename... Argument>
auto invoke_one_broadcast(const details::Subgroup& group, Function&& function,
                          Argument&&... argument) ->
    typename std::decay<decltype(function(static_cast<Argument&&>(argument)...))>::type {
  typename std::decay<decltype(function(static_cast<Argument&&>(argument)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Argument&&>(argument)...);
  return group.shfl(result, 0);
}

template <typename Group>
auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <typename Group>
auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

}  // namespace __v1
// CCCL declares the classes ahead, in that namespace.
using namespace __v1;
}  // namespace cooperative_groups

#endif
#endif

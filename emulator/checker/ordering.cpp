#include "checker/ordering.hpp"

#include <algorithm>
#include <bitset>
#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "checker/operations.hpp"
#include "checker/phases.hpp"
#include "checker/shadow.hpp"
#include "runtime/block.hpp"
#include "runtime/checker.hpp"
#include "runtime/ptx_checker.hpp"

namespace cuweld::emulator::checker {
namespace {

/// An access with a time below one of these is ordered by it.
struct BlockOrder {
  std::uint32_t serial = 0;
  std::uint32_t now = 0;
  std::uint32_t last_barrier = 0;
  std::uint32_t grid_barriers = 0;
  std::array<std::uint32_t, 32> whole_warp{};
  /// For each thread and each lane of its warp, from __syncwarp with part of a warp.
  std::array<std::array<std::uint32_t, 32>, most_threads_in_block> lanes{};
  bool has_lane_times = false;
  std::array<std::uint32_t, most_threads_in_block> last_fence{};
  bool has_fence = false;
  /// Threads that have read a published word, and whether a barrier has passed that on to all.
  std::bitset<most_threads_in_block> acquired;
  bool all_acquired = false;
  bool has_read_atomically = false;
  /// Only in a block that has used a numbered or a split barrier.
  std::optional<Phases> phases;
  SharedKnowledge last_published;
};

/// What blocks and threads have published in this launch.
struct Releases {
  struct AtGridBarrier {
    std::uint32_t count, time, earlier_time;
  };
  std::unordered_set<const char*> words;
  /// By serial and thread; a whole block has the thread number 1024.
  std::unordered_map<std::uint64_t, std::uint32_t> until;
  std::unordered_map<std::uint32_t, AtGridBarrier> grid_barriers;
};

Releases& releases() { return process_wide<Releases>(); }

std::uint64_t author(std::uint32_t serial, unsigned thread = most_threads_in_block) {
  return std::uint64_t{serial} << 11 | thread;
}

__thread BlockOrder* order;

/// Past the last time that shadow memory can hold, all of a block's accesses count as ordered.
std::uint32_t tick() {
  return order->now < Cell::last_time ? ++order->now : order->last_barrier = Cell::last_time + 1;
}

Phases& phases() {
  return order->phases ? *order->phases : order->phases.emplace(this_block->grid().block_size());
}

/// Null unless it has learnt something at a numbered or a split barrier.
SharedKnowledge knowledge_of(unsigned thread) {
  return order->phases ? order->phases->known_by(thread) : nullptr;
}

/// The time below which a thread knows a lane of its warp to have made its accesses.
std::uint32_t time_known_in_warp(unsigned thread, unsigned lane) {
  return std::max(order->whole_warp[thread / 32],
                  order->has_lane_times ? order->lanes[thread][lane] : 0);
}

void publish(unsigned thread, std::uint32_t time) {
  if (time > order->last_barrier) {
    std::uint32_t& until = releases().until[author(order->serial, thread)];
    until = std::max(until, time);
  }
}

/// All that this thread knows to have happened in its block.
void publish_all_known_by(unsigned self) {
  releases().until[author(order->serial)] = order->last_barrier;
  publish(self, order->last_fence[self]);
  for (unsigned lane = 0; lane < 32; ++lane) {
    publish(self / 32 * 32 + lane, time_known_in_warp(self, lane));
  }
  const SharedKnowledge known = knowledge_of(self);
  if (known != nullptr && std::exchange(order->last_published, known) != known) {
    for (unsigned thread = 0; thread < known->times.size(); ++thread) {
      publish(thread, known->times[thread]);
    }
  }
}

bool was_published(const Access& earlier, std::uint32_t time) {
  const auto covers = [&](std::uint64_t key) {
    const auto found = releases().until.find(key);
    return found != releases().until.end() && time < found->second;
  };
  if (const auto passed = order->grid_barriers > 0 ? releases().grid_barriers.find(earlier.serial)
                                                   : releases().grid_barriers.end();
      passed != releases().grid_barriers.end()) {
    if (time < (passed->second.count > order->grid_barriers ? passed->second.earlier_time
                                                            : passed->second.time)) {
      return true;
    }
  }
  return (order->all_acquired || order->acquired[thread_in_block()]) &&
         (earlier.is_atomic != 0 || covers(author(earlier.serial)) ||
          covers(author(earlier.serial, earlier.thread)));
}

}  // namespace

Access this_thread_access() {
  return {cuweld_on_device ? order->serial : running().first_serial,
          0,
          static_cast<std::uint16_t>(cuweld_on_device ? thread_in_block() : 0),
          0,
          0,
          0};
}

std::uint32_t block_time() { return cuweld_on_device ? order->now : 0; }

bool happened_before(const Access& earlier, std::uint32_t time) {
  if (earlier.serial < running().first_serial) {
    return earlier.serial < running().first_unordered ||
           happened_before_this_operation(earlier.serial);
  }
  if (!cuweld_on_device) {
    return true;
  }
  const unsigned self = thread_in_block();
  if (earlier.serial == order->serial) {
    if (earlier.thread == self || time < order->last_barrier) {
      return true;
    }
    if (earlier.thread / 32 == self / 32 && time < time_known_in_warp(self, earlier.thread % 32)) {
      return true;
    }
    if (const SharedKnowledge known = knowledge_of(self);
        known != nullptr && time < known->times[earlier.thread]) {
      return true;
    }
  }
  return was_published(earlier, time);
}

void fence() {
  order->last_fence[thread_in_block()] = tick();
  order->has_fence = true;
}

void atomic_access(const char* address, bool is_write) {
  const unsigned self = thread_in_block();
  order->has_read_atomically = order->has_read_atomically || !is_write;
  if (is_write && order->has_fence) {
    releases().words.insert(address);
    publish_all_known_by(self);
  }
  if (!releases().words.empty() && releases().words.contains(address)) {
    order->acquired[self] = true;
  }
}

bool has_read_atomically() { return order->has_read_atomically; }

void forget_releases() { releases() = {}; }

void order_begins() {
  static thread_local const auto own = std::make_unique<BlockOrder>();
  order = own.get();
  if (std::exchange(order->has_lane_times, false)) {
    order->lanes = {};
  }
  if (std::exchange(order->has_fence, false)) {
    order->last_fence = {};
  }
  order->serial =
      running().first_serial + blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  order->now = order->last_barrier = order->grid_barriers = 0;
  order->whole_warp = {};
  order->acquired.reset();
  order->all_acquired = order->has_read_atomically = false;
  order->phases.reset();
}

void order_block() {
  settle_equal_writes();
  order->last_barrier = tick();
  order->all_acquired = order->all_acquired || order->acquired.any();
}

void order_lanes(unsigned warp, unsigned group) {
  const std::uint32_t now = tick();
  const auto is_in = [&](unsigned lane) { return (group >> lane & 1) != 0; };
  bool has_acquired = false;
  std::array<std::uint32_t, 32> known{};
  for (unsigned lane = 0; lane < 32; ++lane) {
    has_acquired = has_acquired || (is_in(lane) && order->acquired[warp * 32 + lane]);
    for (unsigned other = 0; is_in(lane) && group != ~0U && other < 32; ++other) {
      known[other] =
          is_in(other) ? now : std::max(known[other], order->lanes[warp * 32 + lane][other]);
    }
  }
  for (unsigned lane = 0; lane < 32; ++lane) {
    if (is_in(lane) && group != ~0U) {
      order->lanes[warp * 32 + lane] = known;
    }
    order->acquired[warp * 32 + lane] =
        order->acquired[warp * 32 + lane] || (is_in(lane) && has_acquired);
  }
  order->has_lane_times = order->has_lane_times || group != ~0U;
  order->whole_warp[warp] = group == ~0U ? now : order->whole_warp[warp];
  if (order->phases) {
    order->phases->share(warp, group);
  }
}

void thread_arrives(unsigned thread, const void* barrier) {
  settle_equal_writes();
  Knowledge& passed_on = phases().arrive(thread, barrier);
  const unsigned first = thread / 32 * 32;
  for (unsigned other = first; other < std::min<std::size_t>(first + 32, passed_on.times.size());
       ++other) {
    passed_on.times[other] =
        std::max(passed_on.times[other], time_known_in_warp(thread, other % 32));
  }
  passed_on.times[thread] = tick();
  passed_on.has_acquired = passed_on.has_acquired || order->acquired[thread];
}

void phase_completes(const void* barrier) { phases().complete(barrier); }

void thread_passes(unsigned thread, const void* barrier) {
  phases().pass(thread, barrier);
  if (const SharedKnowledge known = knowledge_of(thread); known != nullptr && known->has_acquired) {
    order->acquired[thread] = true;
  }
}

void grid_barrier_reached() {
  Releases::AtGridBarrier& own = releases().grid_barriers[order->serial];
  own = {++order->grid_barriers, order->last_barrier, own.time};
}

}  // namespace cuweld::emulator::checker

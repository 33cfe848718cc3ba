#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/block.hpp"
#include "runtime/checker.hpp"

namespace cuweld::emulator {
namespace {

template <typename Visit>
void for_each_lane(unsigned mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) {
    visit(static_cast<unsigned>(__builtin_ctz(mask)));
  }
}

Word combine(WarpOperation operation, Word left, Word right) {
  const auto as_signed = [](Word word) { return static_cast<long long>(word); };
  switch (operation) {
    case WarpOperation::add:
      return left + right;
    case WarpOperation::min:
      return std::min(as_signed(left), as_signed(right));
    case WarpOperation::max:
      return std::max(as_signed(left), as_signed(right));
    case WarpOperation::bit_and:
      return left & right;
    case WarpOperation::bit_xor:
      return left ^ right;
    default:
      return left | right;
  }
}

void give_results(Thread* lanes, unsigned group) {
  const Thread& first = lanes[__builtin_ctz(group)];
  if (first.operation == WarpOperation::shuffle) {
    for_each_lane(group, [&](unsigned lane) {
      const unsigned source = lanes[lane].source_lane;
      lanes[lane].fiber.result = (group >> source & 1) != 0 ? lanes[source].value : 0;
    });
  } else if (first.operation == WarpOperation::match) {
    for_each_lane(group, [&](unsigned lane) {
      Word same = 0;
      for_each_lane(group, [&](unsigned other) {
        same |= static_cast<Word>(lanes[other].value == lanes[lane].value) << other;
      });
      lanes[lane].fiber.result = same;
    });
  } else {
    const auto share = [&](unsigned lane) {
      return lanes[lane].value << (first.operation == WarpOperation::ballot ? lane : 0);
    };
    Word result = share(__builtin_ctz(group));
    for_each_lane(group & (group - 1),
                  [&](unsigned lane) { result = combine(first.operation, result, share(lane)); });
    for_each_lane(group, [&](unsigned lane) { lanes[lane].fiber.result = result; });
  }
}

/// They go first, lowest lane first, so that a warp gets on while its stacks are in the cache.
void make_ready(Queue& ready, Thread* lanes, unsigned group) {
  while (group != 0) {
    const unsigned lane = 31 - __builtin_clz(group);
    ready.push_front(lanes[lane]);
    group ^= 1U << lane;
  }
}

/// The calls that led to `frame`: their number in the top byte, and a hash of where they were made.
Word call_path(const void* frame) {
  constexpr unsigned deepest = 255;
  constexpr std::ptrdiff_t largest_frame = 1 << 20;
  Word hash = 0;
  Word depth = 0;
  for (const auto* link = static_cast<const char* const*>(frame); depth < deepest; ++depth) {
    const std::ptrdiff_t size = link[0] - reinterpret_cast<const char*>(link);
    if (size <= 0 || size > largest_frame) {
      break;
    }
    hash = (hash ^ reinterpret_cast<Word>(link[1])) * 0x9e3779b97f4a7c15;
    link = reinterpret_cast<const char* const*>(link[0]);
  }
  return depth << 56 | hash >> 8;
}

/// Sorts lanes by how far they have probably come, so that those behind can catch up.
auto progress_of(const Thread& thread) {
  return std::tuple(~thread.value >> 56, thread.site.line, thread.site.order, thread.value);
}

}  // namespace

Handover Block::arrive_in_warp(unsigned mask, Word value, WarpOperation operation,
                               unsigned source_lane, Site site) {
  if (shuffle_round.running != nullptr && mask == ~0U && operation == WarpOperation::shuffle) {
    Waiter& running = *shuffle_round.running;
    if (running.rank % 32 == 0) {
      shuffle_round.end_at(site);
      return pass_shuffle(mask, value, source_lane, site);
    }
    if (running.rank % 32 == 31) {
      running.value = value;
      running.source_lane = source_lane % 32;
      return begin_warp_round(running);
    }
  }
  Thread& self = current();
  if constexpr (checker::is_on) {
    checker::warp_operation_reached(mask, site);
  }
  const unsigned bit = 1U << self.rank % 32;
  self.site = site;
  self.value = value;
  self.mask = mask | bit;
  self.source_lane = source_lane % 32;
  self.operation = operation;
  Warp& warp = warps_[self.rank / 32];
  warp.left_out = (warp.in_operation != 0 ? warp.left_out : 0) | ~mask;
  warp.in_operation |= bit;
  if (!checker::is_on && warp.in_operation == ~0U && warp.left_out == 0 &&
      operation == WarpOperation::shuffle) {
    warp.in_operation = 0;
    make_ready(ready_, &self - self.rank % 32, ~0U);
    return begin_warp_round(self);
  }
  if ((mask & warp.live & ~warp.in_operation) == 0) {
    release_warp_operation(self.rank / 32, self.mask);
  }
  return wait(self);
}

// The warp's lanes are at the front of ready_, which stays as it is while the round lasts.
Handover Block::begin_warp_round(Waiter& self) {
  Thread* const lanes = ready_.first();
  for (unsigned lane = 0; lane < 32; ++lane) {
    lanes[lane].fiber.result = lanes[lanes[lane].source_lane].value;
  }
  shuffle_round.running = lanes;
  threadIdx = lanes->index;
  return {&self.fiber, &lanes->fiber};
}

void Block::leave_warp_round() {
  const Round round = std::exchange(shuffle_round, {});
  for (current_ = &ready_.pop(); current_ != round.running; current_ = &ready_.pop()) {
    current_->site = {round.file, round.line};
    current_->mask = ~0U;
    current_->operation = WarpOperation::shuffle;
    warps_[current_->rank / 32].in_operation |= 1U << current_->rank % 32;
  }
}

void Block::release_warp_operation(unsigned warp, unsigned mask) {
  Thread* const lanes = &threads_[std::size_t{warp} * 32];
  const unsigned live = warps_[warp].live;
  const unsigned group = mask & live;
  // A lane that waits with another mask is in an earlier operation, of a smaller group.
  unsigned differences = group & ~warps_[warp].in_operation;
  for_each_lane(group, [&](unsigned lane) { differences |= (lanes[lane].mask ^ mask) & live; });
  if (differences == 0) {
    if constexpr (checker::is_on) {
      checker::warp_operation_released(
          warp, mask, group, lanes[__builtin_ctz(group)].operation == WarpOperation::sync);
    }
    give_results(lanes, group);
    warps_[warp].in_operation &= ~group;
    make_ready(ready_, lanes, group);
  }
}

void Block::release_complete_operations(unsigned index) {
  const Warp& warp = warps_[index];
  for_each_lane(warp.in_operation, [&](unsigned lane) {
    const unsigned mask = threads_[index * 32 + lane].mask;
    if ((warp.in_operation >> lane & 1) != 0 && (mask & warp.live & ~warp.in_operation) == 0) {
      release_warp_operation(index, mask);
    }
  });
}

unsigned Block::converge(Site site, const void* frame) {
  Thread& self = current();
  self.site = site;
  self.value = call_path(frame);
  warps_[self.rank / 32].converging |= 1U << self.rank % 32;
  ++converging_;
  return hand_over(wait(self));
}

void Block::release_converged() {
  const auto* const found = std::find_if(warps_.begin(), warps_.end(),
                                         [](const Warp& warp) { return warp.converging != 0; });
  Warp& warp = warps_[found - warps_.begin()];
  Thread* const lanes = &threads_[(found - warps_.begin()) * 32];
  auto least = progress_of(lanes[__builtin_ctz(warp.converging)]);
  for_each_lane(warp.converging,
                [&](unsigned lane) { least = std::min(least, progress_of(lanes[lane])); });
  unsigned group = 0;
  for_each_lane(warp.converging, [&](unsigned lane) {
    group |= progress_of(lanes[lane]) == least ? 1U << lane : 0;
  });
  for_each_lane(group, [&](unsigned lane) { lanes[lane].fiber.result = group; });
  warp.converging &= ~group;
  converging_ -= __builtin_popcount(group);
  make_ready(ready_, lanes, group);
}

Handover arrive_in_warp(unsigned mask, Word value, WarpOperation operation, unsigned source_lane,
                        Site site) noexcept {
  return this_block->arrive_in_warp(mask, value, operation, source_lane, site);
}

unsigned converge(Site site, const void* frame) noexcept {
  return this_block->converge(site, frame);
}

}  // namespace cuweld::emulator

// Barriers and warp masks that threads disagree on.

#include "checker/barriers.hpp"

#include <array>
#include <bitset>
#include <cstdio>
#include <memory>
#include <utility>

#include "checker/ordering.hpp"
#include "checker/shadow.hpp"
#include "runtime/block.hpp"
#include "runtime/checker.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator::checker {
namespace {

struct Arrival {
  Site site{nullptr, 0};
  uint3 thread{};
  unsigned mask = 0;
  /// The user's own line, which differs from the site where that is in a library's header.
  PlaceId place = 0;

  [[nodiscard]] static Arrival of_this_thread(Site site, unsigned mask = 0) {
    return {site, threadIdx, mask, place_in_kernel(__builtin_frame_address(0))};
  }
  [[nodiscard]] std::string where() const {
    return place == 0 || is_users_file(site.file) ? to_text(site) : text_of(place);
  }
  [[nodiscard]] bool is_at(Site other) const {
    return site.line == other.line && site.file != nullptr &&
           std::string_view(site.file) == other.file;
  }
  [[nodiscard]] std::string describe(const std::string& action) const {
    return where() + ": kernel " + this_block->grid().kernel.name + ", block " + to_text(blockIdx) +
           ", thread " + to_text(thread) + " " + action;
  }
  [[nodiscard]] std::string describe_mask() const {
    std::array<char, 32> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "gives the mask 0x%08x", mask));
    return describe(text.data());
  }
};

struct Arrivals {
  Arrival at_barrier;
  /// A thread that ran to its kernel's end, with no return statement.
  Arrival at_end;
  std::array<Arrival, most_threads_in_block> in_warp;
  bool has_warp_arrivals = false;
  std::bitset<most_threads_in_block> ran_to_end;
  /// For each thread, a bit for each place where it has used memory. Places share bits.
  std::array<std::uint64_t, most_threads_in_block> visited{};
};

Arrivals& arrivals() {
  static thread_local const auto own = std::make_unique<Arrivals>();
  return *own;
}

void report_disagreement(const char* title, const Arrival& one,
                         const std::vector<std::string>& lines) {
  if (is_new(title, one.where())) {
    report(title, lines);
  }
}

}  // namespace

void note_visit(PlaceId place) {
  arrivals().visited[thread_in_block()] |= std::uint64_t{1} << place % 64;
}

void block_begins() {
  settle_equal_writes();
  order_begins();
  allow(this_block, sizeof *this_block);
  dynamic_shared_memory();
  arrivals().at_barrier = arrivals().at_end = {};
  arrivals().ran_to_end.reset();
  std::fill_n(arrivals().visited.begin(), this_block->grid().block_size(), 0);
  if (std::exchange(arrivals().has_warp_arrivals, false)) {
    arrivals().in_warp.fill({});
  }
}

void barrier_reached(Site site) {
  if (site.order == Site::any_place) {
    return;
  }
  const Arrival self = Arrival::of_this_thread(site);
  Arrival& first = arrivals().at_barrier;
  if (first.site.file == nullptr) {
    first = self;
  } else if (!first.is_at(site)) {
    report_disagreement("threads of a block wait at different barriers", self,
                        {first.describe("waits here"), self.describe("waits here"),
                         "fix: make every thread reach the same __syncthreads()"});
  }
}

void barrier_released() {
  const Arrival first = std::exchange(arrivals().at_barrier, {});
  if (first.site.file != nullptr && arrivals().at_end.site.file != nullptr) {
    report_disagreement(
        "some threads of a block skip a barrier", first,
        {first.describe("waits here"), arrivals().at_end.describe("ends without reaching it"),
         "fix: move __syncthreads() out of the branch or loop that not all threads take"});
  }
  order_block();
}

// This orders more than one tile's threads, so a race between two large tiles can be missed.
void tiles_released() { order_block(); }

void warp_operation_reached(unsigned mask, Site site) {
  const Arrival& self = arrivals().in_warp[thread_in_block()] = Arrival::of_this_thread(site, mask);
  arrivals().has_warp_arrivals = true;
  if ((mask >> lane() & 1) == 0) {
    report_disagreement("a warp's mask leaves out the thread that gives it", self,
                        {self.describe_mask()});
  }
}

void warp_operation_released(unsigned warp, unsigned mask, unsigned group, bool orders_memory) {
  const Arrival& member = arrivals().in_warp[warp * 32 + __builtin_ctz(group)];
  std::uint64_t visited = 0;
  for (unsigned lanes = mask != group ? group : 0; lanes != 0; lanes &= lanes - 1) {
    visited |= arrivals().visited[warp * 32 + __builtin_ctz(lanes)];
  }
  for (unsigned absent = mask & ~group; absent != 0; absent &= absent - 1) {
    // A lane that had nothing more to do is as good as one that has returned.
    if (const unsigned rank = warp * 32 + __builtin_ctz(absent);
        arrivals().ran_to_end[rank] && (arrivals().visited[rank] & ~visited) != 0) {
      report_disagreement(
          "a warp's mask names lanes that never come", member,
          {member.describe_mask(), "lane " + std::to_string(rank % 32) + " goes on with other work",
           "fix: take the mask from __ballot_sync before the branch, or let every lane take part"});
    }
    if (const Arrival& other = arrivals().in_warp[warp * 32 + __builtin_ctz(absent)];
        other.is_at(member.site) && other.mask != member.mask) {
      report_disagreement("the lanes of a warp disagree on its mask", member,
                          {member.describe_mask(), other.describe_mask()});
    }
  }
  if (orders_memory) {
    order_lanes(warp, group);
  }
}

}  // namespace cuweld::emulator::checker

void cuweld::emulator::note_kernel_end(Site site) noexcept {
  checker::arrivals().at_end = checker::Arrival::of_this_thread(site);
  checker::arrivals().ran_to_end.set(thread_in_block());
}

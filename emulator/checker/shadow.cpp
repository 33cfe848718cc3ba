#include "checker/shadow.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "checker/barriers.hpp"
#include "checker/operations.hpp"
#include "checker/ordering.hpp"
#include "checker/protection.hpp"
#include "runtime/block.hpp"
#include "runtime/checker.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator::checker {
namespace {

using Kind = Region::Kind;

constexpr const char* far_outside = "it is ordinary host memory, or far outside any allocation";

struct Race {
  const Region* region;
  const char* address;
  Access earlier;
  Access later;
  /// The earlier write's value.
  std::array<char, 4> value;
};

std::vector<Race>& unsettled() { return process_wide<std::vector<Race>>(); }

/// Plain reads that race with atomic writes. Each may yet prove to be a first guess.
struct Guesses {
  std::map<std::pair<PlaceId, PlaceId>, Race> races;
  std::set<PlaceId> excused;
};

Guesses& guesses() { return process_wide<Guesses>(); }

std::string describe(const Access& access) {
  return text_of(access.place) + ": " + (access.is_atomic != 0 ? "atomic " : "") +
         (access.is_write != 0 ? "write by " : "read by ") + who_made(access);
}

void report_access(const char* fault, const Access& access, const std::string& memory) {
  if (is_new(fault, text_of(access.place))) {
    report(fault, {describe(access), memory});
  }
}

void report_out_of_bounds(const Region& region, const char* address, const Access& access) {
  report_access(access.is_write != 0 ? "write out of bounds" : "read out of bounds", access,
                region.describe(address));
}

void report_race(const Race& race) {
  const std::string& one = text_of(race.earlier.place);
  const std::string& other = text_of(race.later.place);
  // A line that races with many others, or both ways round, is still one fault.
  const bool is_first_new = race.earlier.is_write != 0 && is_new("race", one);
  if ((race.later.is_write != 0 && is_new("race", other)) || is_first_new) {
    const char* const between = race.earlier.serial < running().first_serial ? " between streams"
                                : race.earlier.serial != race.later.serial   ? " between blocks"
                                : race.earlier.thread / 32 == race.later.thread / 32
                                    ? " within a warp"
                                    : " within a block";
    report(std::string("race on ") + (race.region->kind == Kind::shared ? "shared" : "global") +
               " memory" + between,
           {describe(race.earlier), describe(race.later), race.region->describe(race.address)});
  }
}

/// In place, one of CUB's own kernels overwrites what an earlier block has read. It has waited for
/// a result that depends on that read, with no fence.
bool is_ordered_by_looking_back(const Race& race) {
  return cuweld_on_device && race.earlier.is_write == 0 &&
         race.earlier.serial >= running().first_serial && race.earlier.serial < race.later.serial &&
         race.earlier.place == running().place && race.later.place == running().place &&
         has_read_atomically();
}

void note_race(const Race& race) {
  const auto [read, write] = race.earlier.is_write != 0 ? std::pair(race.later, race.earlier)
                                                        : std::pair(race.earlier, race.later);
  if (is_ordered_by_looking_back(race)) {
    return;
  }
  if (cuweld_on_device && read.is_write != 0) {
    unsettled().push_back(race);
  } else if (cuweld_on_device && write.is_atomic != 0) {
    guesses().races.emplace(std::pair(read.place, write.place), race);
  } else {
    report_race(race);
  }
}

/// Compares an access with those that a word has had, and keeps it in place of the least useful.
void record_in_cell(const Region& region, const char* word, Cell& cell, const Access& access) {
  unsigned slot = 0;
  int best = -1;
  for (unsigned i = 0; i < cell.accesses.size(); ++i) {
    const Access& old = cell.accesses[i];
    const bool is_ordered = old.serial == 0 || happened_before(old, cell.time(i));
    if (!is_ordered && (old.bytes & access.bytes) != 0 && (old.is_write | access.is_write) != 0 &&
        (old.is_atomic & access.is_atomic) == 0) {
      Race race{&region, word + __builtin_ctz(old.bytes & access.bytes), old, access, {}};
      std::memcpy(race.value.data(), word,
                  std::min<std::size_t>(4, region.start + region.bytes - word));
      note_race(race);
    }
    const bool is_superseded = is_ordered && old.serial != 0 && (old.bytes & ~access.bytes) == 0 &&
                               old.is_write <= access.is_write && old.is_atomic >= access.is_atomic;
    // Failing a better slot, the latest of its own kind goes, so that the first reader stays.
    const int worth = is_superseded     ? 5
                      : old.serial == 0 ? 4
                      : is_ordered      ? 3 - old.is_write
                                        : static_cast<int>(old.is_write <= access.is_write);
    if (worth >= best) {
      best = worth;
      slot = i;
    }
  }
  cell.accesses[slot] = access;
  cell.set_time(slot, block_time());
}

/// Calls `visit` with each word's address, its cell, and which of its bytes are meant.
template <typename Visit>
void for_each_cell(const Region& region, const char* address, std::size_t bytes, Visit visit) {
  const std::size_t end = address - region.start + bytes;
  for (std::size_t at = address - region.start; at < end; at = at / 4 * 4 + 4) {
    visit(region.start + at / 4 * 4, region.cells[at / 4],
          (0xFU << at % 4) & (0xFU >> (4 - std::min<std::size_t>(4, end - at / 4 * 4))));
  }
}

/// Returns whether any of the bytes had been written: a copy of a struct reads its padding too.
bool record(const Region& region, const char* address, std::size_t bytes, Access access) {
  bool was_written = region.counts_as_written;
  for_each_cell(region, address, bytes, [&](const char* word, Cell& cell, unsigned which) {
    // Each block starts with shared memory of its own.
    if (region.kind == Kind::shared && std::max({cell.accesses[0].serial, cell.accesses[1].serial,
                                                 cell.accesses[2].serial}) != access.serial) {
      cell = {};
    }
    was_written = was_written || (cell.written() & which) != 0;
    access.bytes = which;
    record_in_cell(region, word, cell, access);
    cell.set_written(0xF, access.is_write != 0 ? which : 0);
  });
  return was_written;
}

void report_stray(const char* address, const Access& access) {
  constexpr std::uintptr_t lowest_address = 1 << 20;
  if (const Region* const near = region_near(address)) {
    report_out_of_bounds(*near, address, access);
  } else if (is_host_data(address)) {
    const bool is_null = reinterpret_cast<std::uintptr_t>(address) < lowest_address;
    report_access(is_null ? "a kernel uses a null pointer"
                          : "a kernel touches memory that is not the device's",
                  access, is_null ? "" : far_outside);
    // It would damage the host's data.
    if (access.is_write != 0 || is_null) {
      this_block->abandon(cudaErrorIllegalAddress);
    }
  }
}

/// Reports an access that leaves its region, and says whether it is inside.
bool is_within(const Region& region, const char* address, std::size_t bytes, const Access& access) {
  const std::size_t offset = address - region.start;
  if (region.is_freed) {
    report_access("use after free", access, region.describe(address));
  } else if (bytes > region.bytes - offset || (region.pitch > 0 && cuweld_on_device &&
                                               offset % region.pitch + bytes > region.width)) {
    report_out_of_bounds(region, address, access);
  } else {
    return true;
  }
  return false;
}

void check_host_access(const char* address, bool is_write, const void* frame) {
  const auto lock = lock_on_host();
  check_pending_copies(address, is_write);
  const Region* const inside = region_at(address);
  const Region* const region = inside != nullptr ? inside : region_near(address);
  const bool is_symbol = inside != nullptr && inside->kind == Kind::symbol;
  const bool is_stray = region != nullptr && region->kind == Kind::host && region->can_leak &&
                        (inside == nullptr || inside->is_freed);
  if ((is_symbol || is_stray) && is_new("host", text_of(place_of_call(frame)))) {
    report(is_symbol           ? "host code touches device memory"
           : inside != nullptr ? "use after free"
                               : "access out of bounds",
           {text_of(place_of_call(frame)) + ": on the host", region->describe(address),
            is_symbol ? "fix: use cudaMemcpyToSymbol or cudaMemcpyFromSymbol" : ""});
  }
}

/// One side of a copy or fill. Returns its region, if that is checked.
Region* check_copy(const char* address, std::size_t bytes, bool is_write) {
  Region* const region = region_at(address);
  Access access = this_thread_access();
  access.place = running().place;
  access.is_write = is_write ? 1 : 0;
  if (region == nullptr || region->kind == Kind::unchecked ||
      (region->kind == Kind::host && region->is_freed) ||
      !is_within(*region, address, bytes, access)) {
    return nullptr;
  }
  if (region->name == "pinned memory") {
    guard_until_done(*region, address, bytes, access);
  }
  return region;
}

}  // namespace

PlaceId place_in_kernel(const void* frame) {
  const PlaceId place = place_of_call(frame);
  return place != 0 ? place : running().place;
}

void check_access(const void* address, std::size_t bytes, bool is_write, Manner manner,
                  const void* frame) {
  const auto* const at = static_cast<const char*>(address);
  if (!cuweld_on_device) {
    if (is_watched_on_host(at)) {
      check_host_access(at, is_write, frame);
    }
    return;
  }
  Region* const region = bytes > 0 ? region_at(at) : nullptr;
  if (bytes == 0 || (region != nullptr ? region->kind == Kind::unchecked : is_argument(at))) {
    return;
  }
  if (is_write) {
    settle_equal_writes();
  }
  Access access = this_thread_access();
  access.place = place_in_kernel(frame);
  note_visit(access.place);
  access.is_write = is_write ? 1 : 0;
  if (region == nullptr) {
    report_stray(at, access);
    return;
  }
  // Blocks signal each other through volatile memory. Within a block that is no excuse for a race.
  access.is_atomic =
      manner == Manner::atomic || (manner == Manner::is_volatile && region->kind != Kind::shared)
          ? 1
          : 0;
  if (access.is_atomic != 0) {
    atomic_access(at, is_write);
  }
  if (is_within(*region, at, bytes, access) && !record(*region, at, bytes, access) && !is_write &&
      // CUB's merges read one item past a tile, and drop it.
      !(region->kind == Kind::shared && is_made_by_cccl(frame))) {
    report_access("read of memory that nothing wrote", access, region->describe(at));
  }
}

void report_misaligned(const void* address, std::size_t alignment, const void* frame) {
  const auto* const at = static_cast<const char*>(address);
  const Region* const region = region_at(at);
  if (region != nullptr && region->kind != Kind::unchecked &&
      is_new("misaligned", text_of(place_in_kernel(frame)))) {
    report("misaligned access",
           {text_of(place_in_kernel(frame)) + ": " + who_made(this_thread_access()) +
                " needs an address that is a multiple of " + std::to_string(alignment),
            region->describe(at)});
  }
}

void settle_equal_writes() {
  for (const Race& race : unsettled()) {
    const unsigned both = race.earlier.bytes & race.later.bytes;
    const unsigned first = __builtin_ctz(both);
    if (std::memcmp(race.address, race.value.data() + first, __builtin_popcount(both)) != 0) {
      report_race(race);
    }
  }
  unsettled().clear();
}

void excuse_first_guess(const void* address) {
  const auto* const at = static_cast<const char*>(address);
  const Region* const region = cuweld_on_device ? region_at(at) : nullptr;
  if (region == nullptr || region->cells == nullptr) {
    return;
  }
  const Access self = this_thread_access();
  for (const Access& old : region->cells[(at - region->start) / 4].accesses) {
    if (old.serial == self.serial && old.thread == self.thread &&
        (old.is_write | old.is_atomic) == 0) {
      guesses().excused.insert(old.place);
    }
  }
}

void settle_guesses() {
  for (const auto& [places, race] : std::exchange(guesses().races, {})) {
    if (!guesses().excused.contains(places.first)) {
      report_race(race);
    }
  }
}

void check_reach(const void* start, std::size_t bytes) {
  const auto* const at = static_cast<const char*>(start);
  const auto lock = lock_on_host();
  const Region* const region = region_at(at);
  if (region != nullptr && region->can_leak &&
      (region->is_freed || !region->holds(at + bytes - 1)) &&
      is_new("reach", text_of(place_of_caller()))) {
    report("a copy or fill fails, as it reaches outside its allocation",
           {text_of(place_of_caller()) + ": " + std::to_string(bytes) + " bytes",
            region->describe(at)},
           true);
  }
}

void library_touches(const char* start, std::size_t bytes, bool is_write) {
  Access access = this_thread_access();
  access.place = running().place;
  access.is_write = is_write ? 1 : 0;
  const Region* const region = region_at(start);
  if (region == nullptr || region->kind == Kind::unchecked) {
    if (const Region* const near = region_near(start)) {
      report_out_of_bounds(*near, start, access);
    } else {
      report_access("a library is given memory that is not the device's", access, far_outside);
    }
  } else if (is_within(*region, start, bytes, access) && !record(*region, start, bytes, access) &&
             !is_write) {
    report_access("read of memory that nothing wrote", access, region->describe(start));
  }
}

void copied(void* to, const void* from, std::size_t bytes) {
  const auto* const source = static_cast<const char*>(from);
  const auto* const target = static_cast<const char*>(to);
  const Region* const read = from != nullptr ? check_copy(source, bytes, false) : nullptr;
  const Region* const written = check_copy(target, bytes, true);
  Access access = this_thread_access();
  access.place = running().place;
  const bool stays_on_device = written != nullptr && !written->counts_as_written;
  if (read != nullptr && !record(*read, source, bytes, access) && !stays_on_device) {
    report_access("read of memory that nothing wrote", access, read->describe(source));
  }
  access.is_write = 1;
  if (written != nullptr) {
    record(*written, target, bytes, access);
  }
  // A copy within the device carries over which bytes have been written.
  if (read != nullptr && stays_on_device && !read->counts_as_written &&
      (source - read->start) % 4 == (target - written->start) % 4) {
    const Cell* origin = &read->cells[(source - read->start) / 4];
    for_each_cell(*written, target, bytes, [&](const char*, Cell& cell, unsigned which) {
      cell.set_written(origin++->written(), which);
    });
  }
  const Region* const host_side = region_at(target);
  // A copy into ordinary host memory is over when its call returns.
  running().ends_at_once = running().ends_at_once || host_side == nullptr ||
                           host_side->kind == Kind::unchecked || host_side->is_freed ||
                           host_side->name == "managed memory";
}

}  // namespace cuweld::emulator::checker

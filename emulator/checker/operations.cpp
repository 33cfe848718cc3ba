#include "checker/operations.hpp"

#include <algorithm>
#include <deque>

#include "checker/ordering.hpp"
#include "checker/protection.hpp"
#include "checker/shadow.hpp"
#include "runtime/checker.hpp"
#include "runtime/grid.hpp"
#include "runtime/messages.hpp"
#include "runtime/streams.hpp"

namespace cuweld::emulator::checker {

namespace {

struct Performed {
  std::uint32_t first_serial;
  std::size_t lane;
  /// Null for a copy.
  const char* kernel;
  dim3 grid;
  dim3 block;
  const char* library_call = nullptr;
};

struct Queues {
  std::uint32_t next_serial = 1;
  /// From the oldest that the host has not waited for.
  std::deque<Performed> work;
  /// All the work so far.
  Progress everything;
  Progress host;
  Progress legacy_stream;
  Progress blocking_streams;
  /// That of the operation that runs.
  const Progress* current = &host;
  const Grid* grid = nullptr;
  int open_turns = 0;
};

Queues& queues() { return process_wide<Queues>(); }

std::uint32_t last_in(const Progress& progress, std::size_t lane) {
  return lane < progress.lanes.size() ? progress.lanes[lane] : 0;
}

/// Work goes on a lane whose last work comes before it. With too many unordered at once, it goes on
/// any, which can hide a race but cannot invent one.
std::size_t choose_lane(const Progress& before) {
  constexpr std::size_t most_lanes = 256;
  const std::vector<std::uint32_t>& ends = queues().everything.lanes;
  for (std::size_t lane = 0; lane < ends.size(); ++lane) {
    if (last_in(before, lane) == ends[lane]) {
      return lane;
    }
  }
  if (ends.size() < most_lanes) {
    return ends.size();
  }
  return std::ranges::min_element(ends) - ends.begin();
}

void advance(Progress& progress, std::size_t lane, std::uint32_t serial) {
  progress.lanes.resize(std::max(progress.lanes.size(), lane + 1));
  progress.lanes[lane] = serial;
}

const Performed* work_with(std::uint32_t serial) {
  const auto after = std::ranges::upper_bound(queues().work, serial, {}, &Performed::first_serial);
  return after == queues().work.begin() ? nullptr : &*std::prev(after);
}

bool is_done(std::uint32_t serial, const Progress& progress) {
  const Performed* const work = work_with(serial);
  return work == nullptr || last_in(progress, work->lane) >= serial;
}

/// All later work comes after what the host has waited for, except the rest of a graph.
void forget_finished_work() {
  Queues& all = queues();
  while (all.open_turns == 0 && !all.work.empty() &&
         is_done(all.work.front().first_serial, all.host)) {
    all.work.pop_front();
  }
}

uint3 index_in(dim3 size, std::uint64_t rank) {
  return {static_cast<unsigned>(rank % size.x), static_cast<unsigned>(rank / size.x % size.y),
          static_cast<unsigned>(rank / size.x / size.y)};
}

}  // namespace

PlaceId place_in_program() {
  const auto lock = lock_on_host();
  return place_of_caller();
}

Operation::Operation(Step step, const Grid* grid) {
  constexpr std::size_t most_remembered = 100000;
  device_mutex().lock();
  lift_guards();
  Queues& all = queues();
  const std::uint64_t count = grid != nullptr ? grid->block_count() : 1;
  if (count > UINT32_MAX - all.next_serial) {
    stop_program("--sanitize can follow 2^32 blocks in one run", "run it on a smaller problem");
  }
  all.current = &step.progress;
  all.grid = grid;
  running() = {all.next_serial, all.next_serial, step.place != 0 ? step.place : place_of_caller()};
  for (std::size_t lane = 0; lane < all.everything.lanes.size(); ++lane) {
    if (const std::uint32_t done = last_in(step.progress, lane);
        done < all.everything.lanes[lane]) {
      running().first_unordered = std::min(running().first_unordered, done + 1);
    }
  }
  const std::size_t lane = choose_lane(step.progress);
  if (grid != nullptr) {
    all.work.push_back(
        {all.next_serial, lane, grid->kernel.name, grid->launch.grid, grid->launch.block});
  } else {
    all.work.push_back({all.next_serial, lane, nullptr, {}, {}});
  }
  if (all.work.size() > most_remembered) {
    all.work.pop_front();
  }
  all.next_serial += count;
  advance(step.progress, lane, all.next_serial - 1);
  advance(all.everything, lane, all.next_serial - 1);
  forget_releases();
}

Operation::Operation(Step step, const char* library_call) : Operation(step) {
  queues().work.back().library_call = library_call;
}

Operation::~Operation() {
  settle_equal_writes();
  settle_guesses();
  queues().grid = nullptr;
  if (running().ends_at_once) {
    host_waits(*queues().current);
  }
  queues().current = &queues().host;
  restore_guards();
  device_mutex().unlock();
}

bool happened_before_this_operation(std::uint32_t serial) {
  return is_done(serial, *queues().current);
}
bool host_has_waited_for(std::uint32_t serial) { return is_done(serial, queues().host); }

std::string who_made(const Access& access) {
  const Performed* const work = work_with(access.serial);
  if (work != nullptr && work->library_call != nullptr) {
    return work->library_call;
  }
  if (work == nullptr || work->kernel == nullptr) {
    return "a copy or fill";
  }
  return std::string("kernel ") + work->kernel + ", block " +
         to_text(index_in(work->grid, access.serial - work->first_serial)) + ", thread " +
         to_text(index_in(work->block, access.thread));
}

bool is_argument(const char* address) {
  if (queues().grid == nullptr) {
    return false;
  }
  const Grid& grid = *queues().grid;
  for (std::size_t i = 0; grid.kernel.argument_bytes[i] != 0; ++i) {
    const std::size_t offset = address - static_cast<const char*>(grid.arguments[i]);
    if (offset < grid.kernel.argument_bytes[i] ||
        address == reinterpret_cast<const char*>(&grid.arguments[i])) {
      return true;
    }
  }
  return false;
}

void frees_in_order(void* start, Step step) {
  // Freeing counts as a write. Its start stands for the whole, whose shadow may never be needed.
  constexpr std::size_t most_checked = std::size_t{64} << 10;
  const auto lock = lock_on_host();
  const Region* const region = region_at(static_cast<const char*>(start));
  if (region != nullptr && region->start == start && !region->is_freed &&
      region->kind == Region::Kind::device) {
    const Operation operation(step, "a free");
    library_touches(region->start, std::min(region->bytes, most_checked), true);
  }
}

void written_for_device_thread(void* start, std::size_t bytes) {
  check_access(start, bytes, true, Manner::plain, __builtin_frame_address(0));
}

void turn_begins(CUstream_st& stream) {
  device_mutex().lock();
  Queues& all = queues();
  ++all.open_turns;
  stream.progress.join(all.host);
  if (stream.is_legacy) {
    stream.progress.join(all.blocking_streams);
  } else if (stream.is_blocking()) {
    stream.progress.join(all.legacy_stream);
  }
}

void turn_ends(CUstream_st& stream) {
  Queues& all = queues();
  if (stream.is_legacy) {
    all.legacy_stream.join(stream.progress);
  } else if (stream.is_blocking()) {
    all.blocking_streams.join(stream.progress);
  }
  --all.open_turns;
  forget_finished_work();
  device_mutex().unlock();
}

void host_waits(const Progress& progress) {
  const auto lock = lock_on_host();
  lift_guards();
  queues().host.join(progress);
  forget_finished_work();
  restore_guards();
}

void host_waits_for_all() { host_waits(queues().everything); }

}  // namespace cuweld::emulator::checker

#include "checker/operations.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "checker/ordering.hpp"
#include "checker/protection.hpp"
#include "checker/shadow.hpp"
#include "runtime/checker.hpp"
#include "runtime/grid.hpp"
#include "runtime/messages.hpp"
#include "runtime/streams.hpp"

namespace cuweld::emulator::checker {

Running running;

namespace {

/// For each stream, the last of its serials that is known to be done.
using Progress = std::map<cudaStream_t, std::uint32_t>;

struct Work {
  std::uint32_t first_serial;
  cudaStream_t stream;
  /// Null for a copy.
  const char* kernel;
  dim3 grid;
  dim3 block;
  const char* library_call = nullptr;
};

struct Queues {
  std::uint32_t next_serial = 1;
  /// From the oldest that the host has not waited for.
  std::deque<Work> work;
  std::map<cudaStream_t, Progress> streams;
  std::map<cudaStream_t, bool> blocks;
  std::map<cudaEvent_t, Progress> events;
  Progress host;
  /// The stream of the operation that runs, or of the last one.
  Progress* current = &host;
  const Grid* grid = nullptr;
};

Queues& queues() {
  static auto* const all = new Queues;
  return *all;
}

void join(Progress& into, const Progress& from) {
  for (const auto& [stream, serial] : from) {
    into[stream] = std::max(into[stream], serial);
  }
}

cudaStream_t key_for(cudaStream_t stream) {
  static thread_local CUstream_st per_thread{};
  return stream == cudaStreamPerThread ? &per_thread
         : is_default_stream(stream)   ? nullptr
                                       : stream;  // NOLINT(performance-no-int-to-ptr)
}

/// What comes before the next work in a stream. The default stream and blocking ones wait for each
/// other.
Progress& catch_up(cudaStream_t key) {
  Queues& all = queues();
  Progress& progress = all.streams[key];
  all.blocks[key] = key == nullptr || (key->flags & cudaStreamNonBlocking) == 0;
  join(progress, all.host);
  for (const auto& [other, theirs] : all.streams) {
    if (other != key && all.blocks[key] && all.blocks[other] &&
        (key == nullptr || other == nullptr)) {
      join(progress, theirs);
    }
  }
  return progress;
}

const Work* work_with(std::uint32_t serial) {
  const auto after = std::ranges::upper_bound(queues().work, serial, {}, &Work::first_serial);
  return after == queues().work.begin() ? nullptr : &*std::prev(after);
}

bool is_done(std::uint32_t serial, Progress& progress) {
  const Work* const work = work_with(serial);
  return work == nullptr || progress[work->stream] >= serial;
}

void host_catches_up(const Progress& progress) {
  lift_guards();
  join(queues().host, progress);
  while (!queues().work.empty() && is_done(queues().work.front().first_serial, queues().host)) {
    queues().work.pop_front();
  }
  restore_guards();
}

uint3 index_in(dim3 size, std::uint64_t rank) {
  return {static_cast<unsigned>(rank % size.x), static_cast<unsigned>(rank / size.x % size.y),
          static_cast<unsigned>(rank / size.x / size.y)};
}

}  // namespace

Operation::Operation(cudaStream_t stream, const Grid* grid) {
  constexpr std::size_t most_remembered = 100000;
  device_mutex().lock();
  lift_guards();
  Queues& all = queues();
  const std::uint64_t count = grid != nullptr ? grid->block_count() : 1;
  if (count > UINT32_MAX - all.next_serial) {
    stop_program("--sanitize can follow 2^32 blocks in one run", "run it on a smaller problem");
  }
  all.current = &catch_up(key_for(stream));
  all.grid = grid;
  running = {all.next_serial, all.next_serial, grid == nullptr ? place_of_caller() : PlaceId{}};
  for (const auto& [other, progress] : all.streams) {
    if (const auto own = progress.find(other);
        own != progress.end() && own->second > (*all.current)[other]) {
      running.first_unordered = std::min(running.first_unordered, (*all.current)[other] + 1);
    }
  }
  all.work.push_back({all.next_serial, key_for(stream),
                      grid != nullptr ? grid->kernel.name : nullptr,
                      grid != nullptr ? grid->launch.grid : dim3(),
                      grid != nullptr ? grid->launch.block : dim3()});
  if (all.work.size() > most_remembered) {
    all.work.pop_front();
  }
  all.next_serial += count;
  (*all.current)[key_for(stream)] = all.next_serial - 1;
  forget_releases();
}

Operation::Operation(cudaStream_t stream, const char* library_call) : Operation(stream) {
  queues().work.back().library_call = library_call;
}

Operation::~Operation() {
  settle_equal_writes();
  settle_guesses();
  queues().grid = nullptr;
  if (running.ends_at_once) {
    host_catches_up(*queues().current);
  }
  restore_guards();
  device_mutex().unlock();
}

bool happened_before_this_operation(std::uint32_t serial) {
  return is_done(serial, *queues().current);
}
bool host_has_waited_for(std::uint32_t serial) { return is_done(serial, queues().host); }

std::string who_made(const Access& access) {
  const Work* const work = work_with(access.serial);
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

void event_recorded(cudaEvent_t event, cudaStream_t stream) {
  const auto lock = lock_on_host();
  queues().events[event] = catch_up(key_for(stream));
}

void stream_waits(cudaStream_t stream, cudaEvent_t event) {
  const auto lock = lock_on_host();
  if (event->recorded) {
    join(catch_up(key_for(stream)), queues().events[event]);
  }
}

void host_waits(cudaStream_t stream) {
  const auto lock = lock_on_host();
  host_catches_up(catch_up(key_for(stream)));
}

void host_waits(cudaEvent_t event) {
  const auto lock = lock_on_host();
  host_catches_up(event->recorded ? queues().events[event] : Progress());
}

void host_waits_for_all() {
  const auto lock = lock_on_host();
  Progress all;
  for (const auto& [stream, progress] : queues().streams) {
    join(all, progress);
  }
  host_catches_up(all);
}

}  // namespace cuweld::emulator::checker

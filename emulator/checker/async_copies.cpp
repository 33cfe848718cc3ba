// The emulator makes an asynchronous copy at once. To the checker, what it writes has no value
// until its thread has waited for it, and is written only then.
#include <array>
#include <deque>

#include "checker/ordering.hpp"
#include "runtime/block.hpp"
#include "runtime/ptx_checker.hpp"

namespace cuweld::emulator::checker {
namespace {

struct AsyncCopy {
  std::span<Cell> cells;
  /// How many groups its thread had committed before it.
  std::size_t group;
};

struct ThreadCopies {
  std::uint32_t block = 0;
  std::size_t committed = 0;
  std::deque<AsyncCopy> under_way;
};

ThreadCopies& own_copies() {
  static thread_local std::vector<ThreadCopies> all(most_threads_in_block);
  ThreadCopies& own = all[thread_in_block()];
  if (const std::uint32_t block = this_thread_access().serial; own.block != block) {
    own.block = block;
    own.under_way.clear();
  }
  return own;
}

void finish_groups_below(std::size_t group) {
  const Access self = this_thread_access();
  std::deque<AsyncCopy>& copies = own_copies().under_way;
  for (; !copies.empty() && copies.front().group < group; copies.pop_front()) {
    for (Cell& cell : copies.front().cells) {
      cell.set_written(0xF, 0xF);
      for (unsigned slot = 0; slot < cell.accesses.size(); ++slot) {
        const Access& access = cell.accesses[slot];
        if (access.serial == self.serial && access.thread == self.thread && access.is_write != 0) {
          cell.set_time(slot, block_time());
        }
      }
    }
  }
}

}  // namespace

void async_copy_begins(const char* to, std::size_t bytes) {
  // A copy that leaves shared memory has been reported.
  const Region* const region = region_at(to);
  if (region == nullptr || region->kind != Region::Kind::shared || !region->holds(to + bytes - 1)) {
    return;
  }
  const std::span<Cell> cells(&region->cells[(to - region->start) / 4], bytes / 4);
  for (Cell& cell : cells) {
    cell.set_written(0, 0xF);
  }
  own_copies().under_way.push_back({cells, own_copies().committed});
}

void async_copies_committed() { ++own_copies().committed; }

void async_groups_end(std::size_t groups_left) {
  const std::size_t committed = own_copies().committed;
  finish_groups_below(committed - std::min(groups_left, committed));
}

void all_async_copies_end() { finish_groups_below(SIZE_MAX); }

}  // namespace cuweld::emulator::checker

// The runtime's side of the copies of kernels that run in loops. See cuweld/loops.h.
#include "cuweld/loops.h"

#include <algorithm>
#include <cstdlib>
#include <cwchar>
#include <string>
#include <utility>

#include "runtime/block.hpp"
#include "runtime/memory.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {
namespace {

bool user_wants_fibers() {
  const char* const variable = std::getenv("CUWELD_FIBERS");
  const std::string setting = variable != nullptr ? variable : "";
  if (!setting.empty() && setting != "0" && setting != "1") {
    stop_program("CUWELD_FIBERS is '" + setting + "'",
                 "set it to 1 to run every kernel on fibers, or unset it");
  }
  return setting == "1";
}

bool suits(const Loops& loops, const Launch& launch) {
  // A breakpoint is in the kernel as it was written.
  static const bool keeps_fibers = user_wants_fibers() || is_being_debugged();
  // Without meetings, fibers are a plain loop too, and one that does better with short rows.
  constexpr unsigned shortest_row = 8;
  const std::uint64_t row =
      std::uint64_t{launch.block.x} * (loops.joins_blocks ? launch.grid.x : 1);
  const bool has_whole_warps =
      launch.block.x % 32 == 0 && std::uint64_t{launch.grid.x} * launch.block.x <= INT32_MAX;
  return !keeps_fibers && loops.suits_processor && !memory().has_had_huge_allocation() &&
         (loops.has_meetings || row >= shortest_row) &&
         (has_whole_warps || !loops.needs_whole_warps);
}

/// The first x from `first` on whose flag is as wanted, or `end`.
unsigned short find_flag(const wchar_t* row, unsigned short first, unsigned short end,
                         bool wanted) {
  if (first == end || (row[first] != 0) == wanted) {
    return first;
  }
  const wchar_t* const found = std::wmemchr(row + first, wanted ? 1 : 0, end - first);
  return found != nullptr ? found - row : end;
}

}  // namespace

void Threads::fill(unsigned first_row, unsigned rows, unsigned width) noexcept {
  for (unsigned row = 0; row < rows; ++row) {
    Run& run = own_[0][row];
    run.first = 0;
    run.end = width;
    run.y = (first_row + row) % blockDim.y;
    run.z = (first_row + row) / blockDim.y;
    run.rank = row * width;
  }
  first_ = own_[0];
  end_ = first_ + rows;
  count_ = rows * width;
}

bool Threads::keep(const Flags& flags, bool wanted) noexcept {
  // Most guards hold for all of a block, or for none of it.
  const unsigned short first_rank = first_->rank + first_->first;
  const unsigned short end_rank = end_[-1].rank + end_[-1].end;
  if (std::cmp_equal(end_rank - first_rank, count_)) {
    const bool is_set = flags.of[first_rank] != 0;
    if (find_flag(flags.of, first_rank, end_rank, !is_set) == end_rank) {
      return is_set == wanted;
    }
  }
  Run* const kept = own_[first_ == own_[0] ? 1 : 0];
  Run* next = kept;
  count_ = 0;
  for (Run run : *this) {
    const wchar_t* const row = flags.of + run.rank;
    const unsigned short end = run.end;
    for (run.first = find_flag(row, run.first, end, wanted); run.first < end;
         run.first = find_flag(row, run.end, end, wanted)) {
      run.end = find_flag(row, run.first, end, !wanted);
      count_ += run.end - run.first;
      *next++ = run;
    }
  }
  first_ = kept;
  end_ = next;
  return count_ != 0;
}

void Votes::count(const Threads& threads) noexcept {
  std::ranges::fill(for_, 0);
  std::ranges::fill(against_, 0);
  for (const Run& run : threads) {
    for (int rank = run.rank + run.first; rank < run.rank + run.end; ++rank) {
      const unsigned vote = given_.of[rank] != 0 ? 1 : 0;
      for_[rank / 32] |= vote << rank % 32;
      against_[rank / 32] |= (vote ^ 1) << rank % 32;
    }
  }
}

void unproven() noexcept {
  stop_program("a kernel ran in loops that were not proven right",
               "set CUWELD_FIBERS=1, and report this as a fault of cuweld");
}

// Loops cannot tell which thread made a fault. The device is lost by then in any case, so the
// blocks under way are run again on fibers, which can.
void Block::run_in_loops() {
  is_in_loops_ = true;
  hand_over({&home_, stacks_.start_large(run_loops_on_new_stack)});
  is_in_loops_ = false;
  if (!fault_in_loops_) {
    return;
  }
  const Fault fault = *fault_in_loops_;
  unstarted_.end = unstarted_.first + joined_ - 1;
  const std::string block = this_block_text();
  restart_block();
  run_on_fibers();
  if (cudaError_t none = cudaSuccess; grid_->error.compare_exchange_strong(none, fault.error)) {
    say(block + (joined_ > 1 ? " or one beside it " : " ") + fault.cause.data());
  }
  fault_in_loops_.reset();
}

void Block::run_loops_on_new_stack() {
  Block& block = *this_block;
  Part part;
  block.begin_parts(part);
  block.grid_->loops->run_blocks(part, block.grid_->arguments);
  hand_over({&block.same_stack_, &block.home_});
  __builtin_unreachable();
}

void Block::begin_parts(Part& part) {
  joined_ = 1;
  if (grid_->loops->joins_blocks) {
    // Rows that are run together share what they read, so a block of several keeps a few together.
    const unsigned longest_row = most_threads_in_block / std::min(blockDim.y * blockDim.z, 4U);
    joined_ =
        std::min<std::uint64_t>({std::max(longest_row / blockDim.x, 1U), gridDim.x - blockIdx.x,
                                 unstarted_.end - unstarted_.first + 1});
  }
  part.block = blockIdx;
  next_row_ = 0;
  take_rows(part);
}

void Block::take_rows(Part& part) {
  const unsigned width = joined_ * blockDim.x;
  const unsigned rows =
      std::min(most_threads_in_block / width, blockDim.y * blockDim.z - next_row_);
  part.threads.fill(next_row_, rows, width);
  next_row_ += rows;
}

bool Block::begin_next_part(Part& part) {
  if (next_row_ < blockDim.y * blockDim.z) {
    take_rows(part);
    return true;
  }
  blockIdx.x += joined_ - 1;
  unstarted_.first += joined_ - 1;
  if (!begin_block()) {
    return false;
  }
  if (grid_->loops->joins_blocks) {
    begin_parts(part);
  } else {
    part.block = blockIdx;
  }
  return true;
}

bool begin_next_part(Part& part) noexcept { return this_block->begin_next_part(part); }

void run_with_loops(Grid& grid, const Loops& loops) {
  if (suits(loops, grid.launch)) {
    grid.loops = &loops;
  }
  run_with_this_runtime(grid);
  grid.loops = nullptr;
}

}  // namespace cuweld::emulator

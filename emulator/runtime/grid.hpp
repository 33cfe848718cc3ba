#pragma once

#include <atomic>
#include <cstdint>

#include "cuweld/loops.h"

namespace cuweld::emulator {

/// Blocks by their rank in the grid: from `first` up to, and without, `end`.
struct BlockRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// One launch while it runs.
struct Grid {
  const Kernel& kernel;
  void** arguments;
  const Launch& launch;
  bool is_cooperative;
  /// How many blocks may be under way at once, as on a GPU with our multiprocessors.
  unsigned most_resident;

  /// Null if the kernel runs on fibers.
  const Loops* loops = nullptr;
  std::atomic<cudaError_t> error = cudaSuccess;
  std::atomic<std::uint64_t> arrivals_at_grid_barrier = 0;

  [[nodiscard]] std::uint64_t block_count() const {
    return std::uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z;
  }
  [[nodiscard]] unsigned block_size() const {
    return launch.block.x * launch.block.y * launch.block.z;
  }
};

/// Runs every block, on the calling thread and others, and returns when all have ended.
void run_grid(Grid& grid);

bool is_being_debugged();

// For the block that runs on this thread:

/// More blocks to run; none when the grid is done.
BlockRange take_blocks();

/// Lets other blocks run, because this one waits for them. `unstarted` goes back to the grid.
/// With `is_hopeless`, nothing in this block can end the wait.
void let_other_blocks_run(BlockRange unstarted, bool is_hopeless);

}  // namespace cuweld::emulator

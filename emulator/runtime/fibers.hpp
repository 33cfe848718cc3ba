#pragma once

#include <vector>

#include "cuweld/execution.h"

namespace cuweld::emulator {

/// The stacks that one block's threads wait on. They come from, and go back to, a shared pool.
class Stacks {
 public:
  /// A fiber that will call `entry` on a stack of its own.
  Fiber* start(void (*entry)());
  /// Whatever was suspended on the stacks is forgotten.
  void release();

 private:
  std::vector<char*> in_use_;
  Fiber fresh_{};
};

}  // namespace cuweld::emulator

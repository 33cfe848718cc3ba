#pragma once

#include <vector>

#include "cuweld/execution.h"

namespace cuweld::emulator {

/// The stacks that one block's threads wait on. They come from, and go back to, a shared pool.
class Stacks {
 public:
  /// A fiber that will call `entry` on a stack of its own.
  Fiber* start(void (*entry)());
  /// The same on a stack that has room for the slots of cuweld/loops.h. There is only one.
  Fiber* start_large(void (*entry)());
  /// Whatever was suspended on the stacks is forgotten.
  void release();

 private:
  Fiber* start_on(char* stack, char* top, void (*entry)());

  std::vector<char*> in_use_;
  char* large_ = nullptr;
  Fiber fresh_{};
};

}  // namespace cuweld::emulator

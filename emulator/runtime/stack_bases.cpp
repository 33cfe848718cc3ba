// Where each of a block's stacks begins. A thread goes back there when PTX ends it from within
// calls, and its local memory lies below.
#include <algorithm>
#include <utility>

#include "cuweld/ptx/threads.h"
#include "runtime/block.hpp"

namespace cuweld::emulator {

void Block::run_threads_on_new_stack() {
  std::jmp_buf base;
  this_block->add_stack_base(base);
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): a GPU runs no destructors on exit either.
  if (setjmp(base) != 0) {
    hand_over(this_block->finish_thread());
  }
  const Grid& grid = this_block->grid();
  grid.kernel.run_threads(grid.arguments);
  __builtin_unreachable();
}

void Block::add_stack_base(std::jmp_buf& base) {
  stack_bases_.push_back(&base);
  are_stack_bases_sorted_ = false;
}

// Stacks grow down, so it is the first above the caller.
std::jmp_buf& Block::own_stack_base() {
  if (!std::exchange(are_stack_bases_sorted_, true)) {
    std::ranges::sort(stack_bases_);
  }
  return **std::ranges::lower_bound(stack_bases_,
                                    static_cast<std::jmp_buf*>(__builtin_frame_address(0)));
}

bool Block::is_on_own_stack(const void* pointer) {
  constexpr std::uintptr_t largest_stack = 1 << 20;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const auto distance = [&](const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) - here;
  };
  return distance(pointer) < largest_stack && distance(pointer) < distance(&own_stack_base());
}

void ptx::exit_thread() noexcept {
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): an exception could not leave noexcept code.
  std::longjmp(this_block->own_stack_base(), 1);
}

}  // namespace cuweld::emulator

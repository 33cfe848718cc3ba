#include "runtime/fibers.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <mutex>
#include <new>

#include "cuweld/loops.h"
#include "runtime/checker.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {
namespace {

// A GPU allows a thread 512 KiB of local memory. Pages cost nothing until they are touched.
// An odd number of pages spreads neighbouring stacks over the whole TLB.
constexpr std::size_t stack_bytes = std::size_t{772} << 10;
constexpr std::size_t guard_bytes = std::size_t{64} << 10;
// Besides its slots, a copy has 20 KiB for each branch or loop that the block runs as one.
constexpr std::size_t large_stack_bytes = 2 * most_bytes_in_slots;

struct StackPool {
  std::mutex mutex;
  std::vector<char*> free;
};

StackPool& stack_pool() {
  static auto* const pool = new StackPool;
  return *pool;
}

char* map_stack(std::size_t bytes) {
  void* const stack = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) {
    stop_program("there is no address space left for the stacks of waiting threads",
                 "raise ulimit -v, or lower CUWELD_THREADS");
  }
  mprotect(stack, guard_bytes, PROT_NONE);
  if constexpr (checker::is_on) {
    checker::allow(stack, bytes);
  }

  return static_cast<char*>(stack);
}

char* take_stack() {
  StackPool& pool = stack_pool();
  const std::scoped_lock lock(pool.mutex);
  if (!pool.free.empty()) {
    char* const stack = pool.free.back();
    pool.free.pop_back();
    return stack;
  }
  return map_stack(stack_bytes);
}

}  // namespace

Fiber* Stacks::start(void (*entry)()) {
  // Staggered, or the tops of all stacks would compete for the same few cache lines.
  const std::size_t stagger = in_use_.size() % 21 * 192;
  char* const stack = in_use_.emplace_back(take_stack());
  return start_on(stack, stack + stack_bytes - stagger, entry);
}

Fiber* Stacks::start_large(void (*entry)()) {
  if (large_ == nullptr) {
    large_ = map_stack(large_stack_bytes);
  }
  return start_on(large_, large_ + large_stack_bytes, entry);
}

Fiber* Stacks::start_on([[maybe_unused]] char* stack, char* top, void (*entry)()) {
#ifdef CUWELD_INLINE_FIBERS
  void** const return_address = reinterpret_cast<void**>(top) - 1;
  *return_address = nullptr;
  fresh_ = {static_cast<void*>(return_address), nullptr, reinterpret_cast<void*>(entry), 0};
#else
  constexpr std::size_t context_bytes = (sizeof(ucontext_t) + 63) / 64 * 64;
  auto* const context = new (top - context_bytes) ucontext_t;
  getcontext(context);
  context->uc_stack = {.ss_sp = stack + guard_bytes,
                       .ss_flags = 0,
                       .ss_size = top - stack - guard_bytes - context_bytes};
  context->uc_link = nullptr;
#ifdef __x86_64__
  context->uc_mcontext.gregs[REG_RBP] = 0;  // the chain of frames ends here
#endif
  makecontext(context, entry, 0);
  fresh_.stack = context;
#endif
  return &fresh_;
}

void Stacks::release() {
  StackPool& pool = stack_pool();
  const std::scoped_lock lock(pool.mutex);
  pool.free.insert(pool.free.end(), in_use_.rbegin(), in_use_.rend());
  in_use_.clear();
}

#ifndef CUWELD_INLINE_FIBERS
Word hand_over(Handover handover) noexcept {
  static thread_local Fiber* resumed;
  resumed = handover.to;
  if (handover.from != handover.to) {
    ucontext_t here;
    auto* const there = static_cast<ucontext_t*>(handover.to->stack);
    handover.from->stack = &here;
    swapcontext(&here, there);
    handover.from->stack = nullptr;
  }
  return resumed->result;
}
#endif

}  // namespace cuweld::emulator

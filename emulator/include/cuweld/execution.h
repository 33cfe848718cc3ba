// How device code waits. Threads run as a plain loop until one has to wait; that one keeps the
// stack it is on, and the loop goes on in another (runtime/block.cpp).
#pragma once

#include "../vector_types.h"

// Plain variables, so that gdb can print them and test them in conditions.
extern "C" {
extern __thread uint3 threadIdx;
extern __thread uint3 blockIdx;
extern __thread dim3 blockDim;
extern __thread dim3 gridDim;
}
constexpr int warpSize = 32;

// gdb's `next` can step over a change of stack only if that happens inside a real call.
#ifdef __OPTIMIZE__
#define CUWELD_WAITS __attribute__((always_inline)) inline
#else
#define CUWELD_WAITS inline
#endif

namespace cuweld {
namespace emulator {

using Word = unsigned long long;

constexpr unsigned most_threads_in_block = 1024;

// A place in the user's source. As a default argument, it is the caller's.
struct Site {
  constexpr Site(const char* in = __builtin_FILE(), unsigned at = __builtin_LINE(),
                 unsigned nth = 0)
      : file(in), line(at), order(nth) {}
  const char* file;
  unsigned line;
  unsigned order;  // among the sites of one line

  // The order of a barrier that threads need not all reach in the same place.
  enum : unsigned { any_place = ~0u };
};

// Where a waiting thread goes on from, and what it was waiting to learn.
struct Fiber {
  void* stack;
  void* frame;
  void* resume;
  Word result;
};

// The scheduler's answer to a thread that waits: save into `from`, and go on with `to`.
struct Handover {
  Fiber* from;
  Fiber* to;
};

// A device thread, from the time that any thread of its block first waits.
struct Waiter {
  Fiber fiber;
  Waiter* next;
  uint3 index;
  unsigned short rank;
  // What it brought to a warp's operation.
  unsigned char source_lane;
  Word value;
};

// An odd number of cache lines, which spreads a block's threads over the whole cache.
constexpr unsigned waiter_stride = 192;

// A stretch in which threads do nothing but pass from one call to the next, in the order of their
// list. The scheduler catches up on them when it is next called.
struct Round {
  Waiter* running;
  // Stands for the call that ends the round. It is 0 outside one.
  Word key;
  const char* file;
  unsigned line;

  // The shift keeps the lines of files whose names lie side by side apart.
  static Word key_of(Site site) {
    return reinterpret_cast<Word>(site.file) + (Word{site.line} << 16);
  }
  bool ends_at(Site site) const { return key == key_of(site); }
  void end_at(Site site) { *this = {running, key_of(site), site.file, site.line}; }
};
// All of a block's threads, from barrier to barrier.
extern __thread Round barrier_round;
// All 32 lanes of a warp, from shuffle to shuffle.
extern __thread Round shuffle_round;

#if defined(__x86_64__) && !defined(CUWELD_PORTABLE_FIBERS)
#define CUWELD_INLINE_FIBERS
// Inline, so that only live values are saved and no return is mispredicted.
__attribute__((always_inline, artificial)) inline Word hand_over(Handover handover) {
  asm volatile(
      "leaq 1f(%%rip), %%rcx\n\t"
      "movq %%rsp, (%0)\n\t"
      "movq %%rbp, 8(%0)\n\t"
      "movq %%rcx, 16(%0)\n\t"
      "movq (%1), %%rsp\n\t"
      "movq 8(%1), %%rbp\n\t"
      "jmpq *16(%1)\n"
      "1:"
      : "+a"(handover.from), "+d"(handover.to)
      :
      : "rbx", "rcx", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0",
        "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",
        "xmm12", "xmm13", "xmm14", "xmm15",
#ifdef __AVX512F__
        "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5",
        "k6", "k7",
#endif
        "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)", "cc", "memory");
  // Whoever resumed this thread had it as their `to`.
  return handover.to->result;
}
#else
Word hand_over(Handover handover) noexcept;
#endif

enum class WarpOperation : unsigned char {
  sync,
  shuffle,
  ballot,
  match,
  add,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor
};

Handover arrive_at_barrier(Site site) noexcept;
Handover arrive_in_warp(unsigned mask, Word value, WarpOperation operation, unsigned source_lane,
                        Site site) noexcept;

// The thread of the next rank. Working it out, and not reading it from the list, lets the processor
// run ahead of its cache misses.
__attribute__((always_inline, artificial)) inline Waiter* beside(Waiter* waiter) {
  char* next = reinterpret_cast<char*>(waiter) + waiter_stride;
  asm("" : "+r"(next));
  return reinterpret_cast<Waiter*>(next);
}

__attribute__((always_inline, artificial)) inline Handover pass_on(Round& round, Waiter* next) {
  Waiter* const self = round.running;
  round.running = next;
  threadIdx = next->index;
  return {&self->fiber, &next->fiber};
}

__attribute__((always_inline, artificial)) inline Handover pass_barrier(Site site) {
  Waiter* const self = barrier_round.running;
  if (__builtin_expect(
          !barrier_round.ends_at(site) ||
              reinterpret_cast<Word>(self->next) - reinterpret_cast<Word>(self) != waiter_stride,
          0)) {
    return arrive_at_barrier(site);
  }
  return pass_on(barrier_round, beside(self));
}

__attribute__((always_inline, artificial)) inline Handover pass_shuffle(unsigned mask, Word value,
                                                                        unsigned source_lane,
                                                                        Site site) {
  Waiter* const self = shuffle_round.running;
  if (__builtin_expect(!shuffle_round.ends_at(site) || mask != ~0u || self->rank % 32 == 31, 0)) {
    return arrive_in_warp(mask, value, WarpOperation::shuffle, source_lane, site);
  }
  self->value = value;
  self->source_lane = source_lane % 32;
  return pass_on(shuffle_round, beside(self));
}

// These wait by themselves, as their speed matters less.

// A barrier that returns how many threads brought a true predicate.
unsigned count_at_barrier(bool predicate, Site site) noexcept;
// One of a block's sixteen barriers, for `threads` threads or, with 0, for all. It returns how many
// of them brought a true predicate.
unsigned sync_numbered(unsigned barrier, unsigned threads, bool predicate, Site site) noexcept;
// A barrier for this thread's aligned run of `size` threads, a power of two from 64.
void sync_large_tile(unsigned size, Site site) noexcept;
// A slot for each thread of the block, through which large tiles exchange values.
const void*& posted_by(unsigned thread) noexcept;
void sync_grid(Site site) noexcept;
bool is_cooperative_launch() noexcept;
// Waits for the lanes that are on their way here by the same calls, and returns their mask.
unsigned converge(Site site, const void* frame) noexcept;

// Lets other threads run now and then, in case this one is waiting for them in a loop. With
// `only_waits`, the loop does nothing else, so it is reported if nothing is left to end it.
void poll(bool only_waits, Site site = {}) noexcept;

// A plain read that a compare-and-swap follows is only a first guess, so it is no race.
void before_compare_and_swap(const void* address) noexcept;

// True on this thread of the host while it runs device code.
extern "C" __thread bool cuweld_on_device;
// Set by whatever might end another thread's wait.
extern __thread bool made_progress;

// Ends the kernel with an error that later calls report, as a GPU does.
[[noreturn]] void trap() noexcept;

inline unsigned thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
inline unsigned lane() { return thread_in_block() % 32; }

template <typename To, typename From>
To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "the types must be the same size");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

}  // namespace emulator
}  // namespace cuweld

CUWELD_WAITS void __syncthreads(cuweld::emulator::Site site = {}) {
  cuweld::emulator::hand_over(cuweld::emulator::pass_barrier(site));
}
inline int __syncthreads_count(int predicate, cuweld::emulator::Site site = {}) {
  return static_cast<int>(cuweld::emulator::count_at_barrier(predicate != 0, site));
}
inline int __syncthreads_and(int predicate, cuweld::emulator::Site site = {}) {
  return static_cast<int>(cuweld::emulator::count_at_barrier(predicate == 0, site) == 0);
}
inline int __syncthreads_or(int predicate, cuweld::emulator::Site site = {}) {
  return static_cast<int>(cuweld::emulator::count_at_barrier(predicate != 0, site) != 0);
}
inline void __barrier_sync_count(unsigned barrier, unsigned threads,
                                 cuweld::emulator::Site site = {}) {
  cuweld::emulator::sync_numbered(barrier, threads, false, site);
}
inline void __barrier_sync(unsigned barrier, cuweld::emulator::Site site = {}) {
  __barrier_sync_count(barrier, 0, site);
}

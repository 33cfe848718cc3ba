#pragma once

#include <array>
#include <csetjmp>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/fibers.hpp"
#include "runtime/grid.hpp"

namespace cuweld::emulator {

/// What a thread asks of a numbered barrier.
struct BarrierUse {
  unsigned number = 0;
  /// How many it is for. 0 stands for all that are live.
  unsigned threads = 0;
  bool waits = false;
};

struct alignas(64) Thread : Waiter {
  Thread() : Waiter{} {}
  [[nodiscard]] Thread* following() const { return static_cast<Thread*>(next); }

  /// Where it last waited.
  Site site;

  // The warp operation that it waits in.
  unsigned mask = 0;
  WarpOperation operation{};

  bool is_in_wait_loop = false;
  unsigned polls = 0;
  std::uint64_t polls_block = 0;
  const void* posted = nullptr;
  BarrierUse barrier;
  std::array<char, 48> padding{};
};
static_assert(sizeof(Thread) == waiter_stride);

class Queue {
 public:
  [[nodiscard]] bool empty() const { return first_ == nullptr; }
  [[nodiscard]] Thread* first() const { return first_; }

  void push(Thread& thread) {
    thread.next = nullptr;
    link_to(&thread);
    last_ = &thread;
  }
  void push_front(Thread& thread) {
    last_ = empty() ? &thread : last_;
    thread.next = first_;
    first_ = &thread;
  }
  Thread& pop() {
    Thread& thread = *first_;
    first_ = thread.following();
    return thread;
  }
  /// Moves all of `other` to the end.
  void take(Queue& other) {
    if (!other.empty()) {
      link_to(other.first_);
      last_ = other.last_;
      other.first_ = nullptr;
    }
  }

 private:
  void link_to(Thread* thread) {
    if (empty()) {
      first_ = thread;
    } else {
      last_->next = thread;
    }
  }

  Thread* first_ = nullptr;
  Thread* last_ = nullptr;
};

/// Masks of lanes.
struct Warp {
  unsigned live = 0;
  unsigned in_operation = 0;
  unsigned converging = 0;
  /// The bits in which some waiting lane's mask differs from all lanes.
  unsigned left_out = 0;
  /// Those that wait there for the rest of their warp.
  unsigned at_numbered_barrier = 0;
};

struct NumberedBarrier {
  Queue waiting;
  unsigned threads = 0;
  /// How many have arrived, and what they brought.
  unsigned warps = 0;
  unsigned true_predicates = 0;
};

/// Runs blocks, one after another, on one thread of the host. See cuweld/execution.h.
class Block {
 public:
  /// Returns when the grid has no more.
  void run_blocks(Grid& grid);
  [[nodiscard]] Grid& grid() const { return *grid_; }
  /// Differs for each block that this object runs.
  [[nodiscard]] std::uint64_t serial() const { return blocks_begun_; }

  // block.cpp
  Handover finish_thread();
  Handover arrive_at_barrier(Site site);
  unsigned count_at_barrier(bool predicate, Site site);
  void sync_large_tile(unsigned size, Site site);
  void sync_grid(Site site);
  void poll(bool only_waits, Site site);
  void wait_for_others(Site site);
  const void*& posted_by(unsigned thread) { return threads_[thread].posted; }
  [[noreturn]] void abandon(cudaError_t error);

  /// A thread has made a fault, such as using a wild address.
  [[noreturn]] void fail(const char* cause, cudaError_t error);

  // loops.cpp
  bool begin_next_part(Part& part);

  // warps.cpp
  Handover arrive_in_warp(unsigned mask, Word value, WarpOperation operation, unsigned source_lane,
                          Site site);
  unsigned converge(Site site, const void* frame);

  // numbered_barriers.cpp
  unsigned reach_numbered_barrier(BarrierUse use, bool predicate, Site site);

  // stack_bases.cpp
  std::jmp_buf& own_stack_base();
  bool is_on_own_stack(const void* pointer);

  // endless_wait.cpp
  [[noreturn]] void report_endless_wait() const;

 private:
  Thread& current() {
    if (barrier_round.running != nullptr) {
      leave_round();
    } else if (shuffle_round.running != nullptr) {
      leave_warp_round();
    }
    return current_ != nullptr ? *current_ : leave_plain_loop();
  }
  Handover begin_round(Waiter& self);
  void leave_round();
  Thread& leave_plain_loop();
  bool begin_block();
  void run_on_fibers();
  void run_in_loops();
  static void run_loops_on_new_stack();
  void begin_parts(Part& part);
  void take_rows(Part& part);
  void restart_block();
  Handover end_of_block();
  void number_threads();
  void begin_thread() {
    current_ = &threads_[started_++];
    threadIdx = current_->index;
  }
  Fiber* resume_ready() {
    current_ = &ready_.pop();
    threadIdx = current_->index;
    return &current_->fiber;
  }
  Handover wait(Thread& self) {
    return {&self.fiber, ready_.empty() ? choose_next() : resume_ready()};
  }
  Fiber* choose_next();
  bool should_begin_thread();
  void release_barrier();
  void release_tiles();
  void release_polling();
  void pass_turn();

  Handover begin_warp_round(Waiter& self);
  void leave_warp_round();
  void release_warp_operation(unsigned warp, unsigned mask);
  void release_complete_operations(unsigned index);
  void release_converged();

  /// A lane of this warp has reached a numbered barrier, or ended.
  void advance_numbered_barriers(unsigned warp);
  void count_warp_at_barrier(unsigned warp);
  void release_numbered_barrier(NumberedBarrier& barrier);

  static void run_threads_on_new_stack();
  void add_stack_base(std::jmp_buf& base);

  Thread* current_ = nullptr;
  Queue ready_;
  Queue at_barrier_;
  unsigned waiting_at_barrier_ = 0;
  unsigned live_ = 0;
  unsigned barrier_count_ = 0;

  unsigned size_ = 0;
  unsigned started_ = 0;
  /// The shape of block that the threads have their indices for.
  uint3 numbered_for_{};
  unsigned converging_ = 0;
  Queue in_tiles_;
  bool has_numbered_barriers_ = false;

  Queue polling_;
  unsigned polls_since_progress_ = 0;
  unsigned polls_this_turn_ = 0;
  bool is_hopeless_ = false;

  struct Fault {
    std::array<char, 64> cause;
    cudaError_t error;
  };
  bool is_in_loops_ = false;
  /// How many blocks the loops run as one, and the first of their rows that is still to run.
  unsigned joined_ = 1;
  unsigned next_row_ = 0;
  /// What stopped the loops, while its thread is being looked for.
  std::optional<Fault> fault_in_loops_;

  Grid* grid_ = nullptr;
  BlockRange unstarted_;
  std::uint64_t blocks_begun_ = 0;
  Fiber home_{};
  Fiber same_stack_{};
  Stacks stacks_;
  std::vector<std::jmp_buf*> stack_bases_;
  bool are_stack_bases_sorted_ = false;
  /// Stacks whose thread has ended, suspended in the kernel's loop over threads.
  unsigned idle_count_ = 0;
  std::array<Fiber, most_threads_in_block + 1> idle_{};
  std::array<NumberedBarrier, 16> numbered_barriers_{};
  std::array<Warp, most_threads_in_block / 32> warps_{};
  std::array<Thread, most_threads_in_block> threads_{};
};

extern __thread Block* this_block;

}  // namespace cuweld::emulator

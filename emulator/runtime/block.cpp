#include "runtime/block.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "runtime/checker.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {

__thread bool cuweld_on_device;
__thread bool made_progress;
__thread unsigned plain_loop_end;
__thread Round barrier_round;
__thread Round shuffle_round;
__thread Block* this_block;

namespace {

constexpr unsigned polls_between_yields = 32;
constexpr unsigned polls_before_passing_when_idle = 1 << 12;
constexpr unsigned polls_before_passing = 1 << 20;

/// Steps through x, then y, then z. Returns false after the last index.
bool advance(uint3& index, dim3 size) {
  if (++index.x < size.x) {
    return true;
  }
  index.x = 0;
  if (++index.y < size.y) {
    return true;
  }
  index.y = 0;
  return ++index.z < size.z;
}

}  // namespace

void Block::run_blocks(Grid& grid) {
  grid_ = &grid;
  this_block = this;
  gridDim = grid.launch.grid;
  blockDim = grid.launch.block;
  size_ = grid.block_size();
  unstarted_ = {};
  idle_count_ = 0;
  is_hopeless_ = false;
  if (!begin_block()) {
    return;
  }
  cuweld_on_device = true;
  if (grid.loops != nullptr) {
    run_in_loops();
  } else {
    run_on_fibers();
  }
  cuweld_on_device = false;
}

void Block::run_on_fibers() {
  hand_over({&home_, stacks_.start(run_threads_on_new_stack)});
  stacks_.release();
  stack_bases_.clear();
}

void Block::fail(const char* cause, cudaError_t error) {
  if (is_in_loops_) {
    fault_in_loops_ = {{}, error};
    std::string_view(cause).copy(fault_in_loops_->cause.data(), fault_in_loops_->cause.size() - 1);
    hand_over({&same_stack_, &home_});
  }
  if (grid_->error == cudaSuccess) {
    say(this_thread_text() + " " + cause);
  }
  abandon(error);
}

bool Block::begin_block() {
  if (unstarted_.first < unstarted_.end &&
      grid_->error.load(std::memory_order_relaxed) == cudaSuccess) {
    advance(blockIdx, gridDim);
  } else {
    unstarted_ = take_blocks();
    if (unstarted_.first == unstarted_.end) {
      return false;
    }
    const std::uint64_t row = unstarted_.first / gridDim.x;
    blockIdx = {static_cast<unsigned>(unstarted_.first % gridDim.x),
                static_cast<unsigned>(row % gridDim.y), static_cast<unsigned>(row / gridDim.y)};
  }
  ++unstarted_.first;
  restart_block();
  return true;
}

void Block::restart_block() {
  ++blocks_begun_;
  current_ = nullptr;
  threadIdx = {0, 0, 0};
  plain_loop_end = blockDim.x;
  made_progress = true;
  if constexpr (checker::is_on) {
    checker::block_begins();
  }
}

Handover Block::end_of_block() {
  const bool has_looked_everywhere = fault_in_loops_ && unstarted_.first == unstarted_.end;
  return {&same_stack_, !has_looked_everywhere && begin_block() ? &same_stack_ : &home_};
}

Thread& Block::leave_plain_loop() {
  plain_loop_end = 0;
  started_ = thread_in_block();
  live_ = size_ - started_;
  if (numbered_for_.x != blockDim.x || numbered_for_.y != blockDim.y ||
      numbered_for_.z != blockDim.z) {
    number_threads();
  }
  ready_ = at_barrier_ = in_tiles_ = polling_ = {};
  waiting_at_barrier_ = barrier_count_ = converging_ = 0;
  if (std::exchange(has_numbered_barriers_, false)) {
    numbered_barriers_ = {};
  }
  const auto lanes_below = [](int count) {
    return count >= 32 ? ~0U : (1U << std::max(count, 0)) - 1;
  };
  for (unsigned first = 0; first < size_; first += 32) {
    warps_[first / 32] = {.live = lanes_below(static_cast<int>(size_ - first)) &
                                  ~lanes_below(static_cast<int>(started_ - first))};
  }
  begin_thread();
  return *current_;
}

void Block::number_threads() {
  numbered_for_ = blockDim;
  uint3 index{};
  for (unsigned rank = 0; rank < size_; ++rank) {
    threads_[rank].rank = rank;
    threads_[rank].index = index;
    advance(index, blockDim);
  }
}

Handover Block::finish_thread() {
  if (current_ == nullptr) {
    return advance(threadIdx, blockDim) ? Handover{&same_stack_, &same_stack_} : end_of_block();
  }
  current();
  if (--live_ == 0) {
    return end_of_block();
  }
  made_progress = true;
  // A lane that has returned counts as having arrived, as on a GPU.
  Warp& warp = warps_[current_->rank / 32];
  warp.live &= ~(1U << current_->rank % 32);
  if (warp.in_operation != 0) {
    release_complete_operations(current_->rank / 32);
  }
  if (has_numbered_barriers_) {
    advance_numbered_barriers(current_->rank / 32);
  }
  if (waiting_at_barrier_ == live_) {
    release_barrier();
  }
  if (ready_.empty() && should_begin_thread()) {
    begin_thread();
    return {&same_stack_, &same_stack_};
  }
  return {&idle_[idle_count_++], resume_ready()};
}

// With no thread ready: true if the next one should start. Otherwise it makes some thread ready.
bool Block::should_begin_thread() {
  if (converging_ != 0 && (started_ % 32 == 0 || started_ == size_)) {
    release_converged();
    return false;
  }
  if (started_ < size_) {
    return true;
  }
  if (!in_tiles_.empty()) {
    release_tiles();
  }
  if (!polling_.empty()) {
    release_polling();
  }
  if (ready_.empty()) {
    report_endless_wait();
  }
  return false;
}

Fiber* Block::choose_next() {
  if (!should_begin_thread()) {
    return resume_ready();
  }
  begin_thread();
  return idle_count_ > 0 ? &idle_[--idle_count_] : stacks_.start(run_threads_on_new_stack);
}

Handover Block::arrive_at_barrier(Site site) {
  Waiter* const running = barrier_round.running;
  if (running != nullptr && running == ready_.first()) {
    barrier_round.end_at(site);
  }
  if (barrier_round.ends_at(site)) {
    // A round ends at a site only while one of its threads runs.
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference)
    return running->next != nullptr ? pass_on(barrier_round, running->next) : begin_round(*running);
  }
  Thread& self = current();
  self.site = site;
  at_barrier_.push(self);
  if constexpr (checker::is_on) {
    checker::barrier_reached(site);
  }

  if (++waiting_at_barrier_ < live_) {
    return wait(self);
  }
  release_barrier();
  // In a round, the checker would not hear of each thread.
  return checker::is_on ? wait(self) : begin_round(self);
}

// Every live thread is in ready_, which stays as it is while the round lasts.
Handover Block::begin_round(Waiter& self) {
  Waiter* const first = barrier_round.running = ready_.first();
  threadIdx = first->index;
  return {&self.fiber, &first->fiber};
}

void Block::leave_round() {
  const Round round = std::exchange(barrier_round, {});
  for (current_ = &ready_.pop(); current_ != round.running; current_ = &ready_.pop()) {
    current_->site = {round.file, round.line};
    at_barrier_.push(*current_);
    ++waiting_at_barrier_;
  }
}

void Block::release_barrier() {
  for (Thread* thread = at_barrier_.first(); barrier_count_ != 0 && thread != nullptr;
       thread = thread->following()) {
    thread->fiber.result = barrier_count_;
  }
  barrier_count_ = waiting_at_barrier_ = 0;
  if constexpr (checker::is_on) {
    checker::barrier_released();
  }

  ready_.take(at_barrier_);
}

unsigned Block::count_at_barrier(bool predicate, Site site) {
  current().fiber.result = 0;
  barrier_count_ += predicate ? 1 : 0;
  return hand_over(arrive_at_barrier(site));
}

void Block::sync_large_tile(unsigned size, Site site) {
  Thread& self = current();
  self.site = site;
  self.value = size;
  in_tiles_.push(self);
  hand_over(wait(self));
}

void Block::release_tiles() {
  // Waiting threads, by the size of their tile and its first warp.
  std::array<std::array<unsigned, 32>, 11> arrived{};
  const auto count_of = [&](const Thread& thread) -> unsigned& {
    return arrived[__builtin_ctzll(thread.value)][thread.rank / thread.value * thread.value / 32];
  };
  for (const Thread* thread = in_tiles_.first(); thread != nullptr; thread = thread->following()) {
    ++count_of(*thread);
  }
  for (Queue waiting = std::exchange(in_tiles_, {}); !waiting.empty();) {
    Thread& thread = waiting.pop();
    const unsigned first = thread.rank / thread.value * thread.value;
    unsigned live = 0;
    for (unsigned rank = first; rank < std::min<unsigned>(first + thread.value, size_);
         rank += 32) {
      live += __builtin_popcount(warps_[rank / 32].live);
    }
    (count_of(thread) == live ? ready_ : in_tiles_).push(thread);
  }
  if constexpr (checker::is_on) {
    checker::tiles_released();
  }
}

void Block::sync_grid(Site site) {
  if (!grid_->is_cooperative) {
    abandon(cudaErrorLaunchFailure);
  }
  hand_over(arrive_at_barrier(site));
  // The first thread to come out waits for the other blocks, on behalf of all.
  current();
  if (at_barrier_.empty()) {
    if constexpr (checker::is_on) {
      checker::grid_barrier_reached();
    }
    const std::uint64_t blocks = grid_->block_count();
    const std::uint64_t awaited = (grid_->arrivals_at_grid_barrier++ / blocks + 1) * blocks;
    made_progress = true;
    while (grid_->arrivals_at_grid_barrier < awaited) {
      pass_turn();
    }
  }
  hand_over(arrive_at_barrier(site));
}

void Block::poll(bool only_waits, Site site) {
  Thread& thread = threads_[thread_in_block()];
  if (std::exchange(thread.polls_block, blocks_begun_) != blocks_begun_) {
    thread.polls = 0;
    thread.is_in_wait_loop = false;
  }
  thread.is_in_wait_loop = thread.is_in_wait_loop || only_waits;
  if (++thread.polls % polls_between_yields != 0) {
    return;
  }
  is_hopeless_ = std::exchange(thread.is_in_wait_loop, false) && is_hopeless_;
  polls_since_progress_ += polls_between_yields;
  polls_this_turn_ += polls_between_yields;
  current().site = site;
  polling_.push(thread);
  hand_over(wait(thread));
}

void Block::wait_for_others(Site site) {
  Thread& thread = threads_[thread_in_block()];
  thread.polls_block = blocks_begun_;
  thread.polls = polls_between_yields - 1;
  poll(true, site);
}

void Block::release_polling() {
  if (std::exchange(made_progress, false)) {
    polls_since_progress_ = 0;
    is_hopeless_ = false;
  }
  if (polls_since_progress_ >= polls_before_passing_when_idle ||
      polls_this_turn_ >= polls_before_passing) {
    pass_turn();
  }
  ready_.take(polling_);
}

void Block::pass_turn() {
  let_other_blocks_run(std::exchange(unstarted_, {}),
                       is_hopeless_ && !std::exchange(made_progress, false));
  polls_since_progress_ = polls_this_turn_ = 0;
  is_hopeless_ = true;
  if (grid_->error != cudaSuccess) {
    abandon(grid_->error);
  }
}

void Block::abandon(cudaError_t error) {
  barrier_round = shuffle_round = {};
  cudaError_t none = cudaSuccess;
  grid_->error.compare_exchange_strong(none, error);
  hand_over({&same_stack_, &home_});
  __builtin_unreachable();
}

Handover finish_thread() noexcept { return this_block->finish_thread(); }
Handover arrive_at_barrier(Site site) noexcept { return this_block->arrive_at_barrier(site); }
unsigned count_at_barrier(bool predicate, Site site) noexcept {
  return this_block->count_at_barrier(predicate, site);
}
void sync_large_tile(unsigned size, Site site) noexcept { this_block->sync_large_tile(size, site); }
const void*& posted_by(unsigned thread) noexcept { return this_block->posted_by(thread); }
void sync_grid(Site site) noexcept { this_block->sync_grid(site); }
bool is_cooperative_launch() noexcept { return this_block->grid().is_cooperative; }
void trap() noexcept { this_block->abandon(cudaErrorLaunchFailure); }

void before_compare_and_swap(const void* address) noexcept {
  if constexpr (checker::is_on) {
    checker::excuse_first_guess(address);
  }
}

void poll(bool only_waits, Site site) noexcept {
  if (cuweld_on_device) {
    this_block->poll(only_waits, site);
  }
}

}  // namespace cuweld::emulator

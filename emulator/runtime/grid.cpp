// A few threads of the host take blocks in turn. A block that waits for others hands its turn to a
// further thread, so the number running stays at CUWELD_THREADS, and with 1 the order is fixed.
#include "runtime/grid.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <fstream>
#include <mutex>
#include <thread>

#include "runtime/block.hpp"
#include "runtime/checker.hpp"
#include "runtime/faults.hpp"
#include "runtime/float_environment.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::seconds patience(3);

unsigned choose_thread_count() {
  // The checker follows one thread at a time, which also makes its reports the same in every run.
  if (checker::is_on) {
    return 1;
  }
  if (const char* const setting = std::getenv("CUWELD_THREADS");
      setting != nullptr && *setting != '\0') {
    char* end = nullptr;
    const long count = std::strtol(setting, &end, 10);
    if (*end != '\0' || count < 1 || count > 1024) {
      stop_program(std::string("CUWELD_THREADS is '") + setting + "'",
                   "set it to a number from 1 to 1024, or unset it to use all cores");
    }
    return count;
  }
  cpu_set_t cores;
  if (is_being_debugged()) {
    return 1;
  }
  return sched_getaffinity(0, sizeof cores, &cores) == 0
             ? CPU_COUNT(&cores)
             : std::max(1U, std::thread::hardware_concurrency());
}

struct Worker {
  Block block;
  std::condition_variable woken;
  bool has_turn = false;
  bool has_started = false;
  Clock::time_point last_stall;
};

thread_local Worker* this_worker;

class Workers {
 public:
  void run(Grid& grid) {
    const std::scoped_lock one_grid_at_a_time(launch_mutex_);
    std::unique_lock lock(mutex_);
    grid_ = &grid;
    unstarted_ = {{0, grid.block_count()}};
    // Small enough to share the work evenly, large enough that taking one costs nothing.
    share_ = std::clamp<std::uint64_t>(grid.block_count() / (thread_count_ * std::uint64_t{16}), 1,
                                       65536 / grid.block_size());
    last_hope_ = {};
    resident_ = {&caller_};
    for (std::uint64_t count = 1;
         count < std::min<std::uint64_t>(thread_count_, grid.block_count()); ++count) {
      recruit();
    }
    work(caller_, lock);
    dismiss_latecomers();
    all_done_.wait(lock, [&] { return resident_.empty(); });
  }

  BlockRange take_blocks() {
    const std::scoped_lock lock(mutex_);
    if (unstarted_.empty() || grid_->error != cudaSuccess) {
      return {};
    }
    BlockRange& lowest = unstarted_.back();
    const BlockRange taken{lowest.first, std::min(lowest.first + share_, lowest.end)};
    lowest.first = taken.end;
    if (lowest.first == lowest.end) {
      unstarted_.pop_back();
    }
    last_hope_ = {};
    return taken;
  }

  void pass_turn(Worker& self, BlockRange unstarted, bool is_hopeless) {
    std::unique_lock lock(mutex_);
    if (unstarted.first < unstarted.end) {
      unstarted_.push_back(unstarted);
      std::sort(unstarted_.begin(), unstarted_.end(),
                [](BlockRange a, BlockRange b) { return a.first > b.first; });
    }
    note_stall(self, is_hopeless);
    if (!unstarted_.empty() && resident_.size() < grid_->most_resident) {
      recruit();
    } else if (!wake_stalled()) {
      lock.unlock();
      std::this_thread::yield();
      return;
    }
    self.has_turn = false;
    stalled_.push_back(&self);
    self.woken.wait(lock, [&] { return self.has_turn; });
  }

 private:
  void work(Worker& self, std::unique_lock<std::mutex>& lock) {
    self.has_started = true;
    this_worker = &self;
    lock.unlock();
    catch_faults_on_this_thread();
    {
      const DeviceFloatEnvironment floats;
      self.block.run_blocks(*grid_);
    }
    lock.lock();
    std::erase(resident_, &self);
    wake_stalled();
    if (resident_.empty()) {
      all_done_.notify_one();
    }
  }

  void serve(Worker& self) {
    std::unique_lock lock(mutex_);
    for (;;) {
      self.woken.wait(lock, [&] { return self.has_turn; });
      work(self, lock);
      self.has_turn = false;
      idle_.push_back(&self);
    }
  }

  void recruit() {
    if (idle_.empty()) {
      idle_.push_back(new Worker);
      std::thread(&Workers::serve, this, std::ref(*idle_.back())).detach();
    }
    Worker* const worker = resident_.emplace_back(idle_.back());
    idle_.pop_back();
    worker->has_started = false;
    worker->has_turn = true;
    worker->woken.notify_one();
  }

  /// A short kernel can be over before its helpers have woken.
  void dismiss_latecomers() {
    for (Worker* const worker : std::vector(resident_)) {
      if (!worker->has_started && unstarted_.empty()) {
        worker->has_turn = false;
        std::erase(resident_, worker);
        idle_.push_back(worker);
        wake_stalled();
      }
    }
  }

  bool wake_stalled() {
    if (stalled_.empty()) {
      return false;
    }
    stalled_.front()->has_turn = true;
    stalled_.front()->woken.notify_one();
    stalled_.pop_front();
    return true;
  }

  void note_stall(Worker& self, bool is_hopeless) {
    const Clock::time_point now = Clock::now();
    // A long gap means real work in between, or a stop in a debugger.
    if (!is_hopeless || last_hope_ == Clock::time_point{} || now - self.last_stall > patience) {
      last_hope_ = now;
    }
    self.last_stall = now;
    const auto is_stalled_too = [&](const Worker* other) {
      return now - other->last_stall < patience / 3.0;
    };
    if (now - last_hope_ > patience &&
        std::all_of(resident_.begin(), resident_.end(), is_stalled_too)) {
      self.block.report_endless_wait();
    }
  }

  Worker caller_;
  const unsigned thread_count_ = choose_thread_count();
  std::mutex launch_mutex_;
  std::mutex mutex_;
  std::condition_variable all_done_;
  Grid* grid_ = nullptr;
  /// With the lowest ranks last.
  std::vector<BlockRange> unstarted_;
  std::uint64_t share_ = 1;
  std::vector<Worker*> idle_;
  std::vector<Worker*> resident_;
  std::deque<Worker*> stalled_;
  Clock::time_point last_hope_;
};

Workers& workers() {
  static auto* const pool = new Workers;
  return *pool;
}

}  // namespace

bool is_being_debugged() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") {
      return status >> word && word != "0";
    }
  }
  return false;
}

void run_grid(Grid& grid) { grid.kernel.run_grid(grid); }

void run_with_this_runtime(Grid& grid) { workers().run(grid); }

BlockRange take_blocks() { return workers().take_blocks(); }

void let_other_blocks_run(BlockRange unstarted, bool is_hopeless) {
  workers().pass_turn(*this_worker, unstarted, is_hopeless);
}

}  // namespace cuweld::emulator

#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "libraries/cufft/transform.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator::cufft {

struct Plan {
  /// It is null until the plan is made. Queued work shares it, and may outlive the handle.
  std::shared_ptr<const Transform> transform;
  cudaStream_t stream = nullptr;
};

/// The plans of the process. A handle is a number, and none is used twice.
class Plans {
 public:
  static Plans& all() { return process_wide<Plans>(); }

  cufftHandle create() {
    const std::scoped_lock lock(mutex_);
    plans_[++last_] = {};
    return last_;
  }

  /// Null if there is no such plan.
  Plan* find(cufftHandle handle) {
    const std::scoped_lock lock(mutex_);
    const auto found = plans_.find(handle);
    return found != plans_.end() ? &found->second : nullptr;
  }

  bool destroy(cufftHandle handle) {
    const std::scoped_lock lock(mutex_);
    return plans_.erase(handle) != 0;
  }

 private:
  std::mutex mutex_;
  std::map<cufftHandle, Plan> plans_;
  cufftHandle last_ = 0;
};

}  // namespace cuweld::emulator::cufft

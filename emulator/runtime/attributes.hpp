#pragma once

#include <vector>

#include "driver_types.h"

namespace cuweld::emulator {

/// What has been set on a stream, a launch or a kernel node. Most of it only hints at how to
/// schedule, and is kept so that the program can read it back.
class Attributes {
 public:
  /// All zeros if it has not been set.
  [[nodiscard]] cudaLaunchAttributeValue get(cudaLaunchAttributeID id) const {
    for (const cudaLaunchAttribute& attribute : all_) {
      if (attribute.id == id) {
        return attribute.val;
      }
    }
    return {};
  }

  void set(cudaLaunchAttributeID id, const cudaLaunchAttributeValue& value) {
    std::erase_if(all_, [&](const cudaLaunchAttribute& old) { return old.id == id; });
    all_.push_back({id, {}, value});
  }

 private:
  std::vector<cudaLaunchAttribute> all_;
};

}  // namespace cuweld::emulator

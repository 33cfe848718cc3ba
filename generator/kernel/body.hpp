#pragma once

#include <string>
#include <vector>

#include "kernel/launch.hpp"

namespace cuweld {

/// The statements of --body, ready to go into a function.
struct KernelBody {
  /// Lines that are indented by two spaces, each with its line end. Empty if there is no body.
  std::string text = {};
  bool has_loop = false;
  /// Which of CUDA's min and max it calls.
  std::vector<std::string> comparisons = {};
  /// For the user, where the body seems to be meant for another launch.
  std::string doubt = {};
};

/// Throws, with the reason, unless `typed` can be the work for one element. `complex_type` is what
/// the kernel has in place of a host's complex type, and is empty if it has none.
KernelBody read_body(const std::string& typed, const KernelDeclaration& kernel,
                     const KernelLaunch& launch, const std::string& complex_type);

}  // namespace cuweld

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

/// Throws, with the reason, unless `typed` can be the work for one element. It turns a[i][j] into
/// a[i * n + j]. With `has_host_complex`, std::conj and its like become libcu++'s.
KernelBody read_body(const std::string& typed, const KernelDeclaration& kernel,
                     const KernelLaunch& launch, bool has_host_complex);

}  // namespace cuweld

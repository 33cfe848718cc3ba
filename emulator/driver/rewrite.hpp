#pragma once

#include <set>
#include <string>

#include "driver/preprocessed.hpp"

namespace cuweld::driver {

struct RewriteOptions {
  /// -rdc: device variables can be named from other files.
  bool separable = false;
  /// False for the host's copy of a file that is compiled twice.
  bool runs_on_device = true;
  bool is_debugged = false;
};

struct Rewritten {
  std::string text;
  std::set<std::string> device_variables;
  /// Whether a result depends on which lanes make the same call together.
  bool observes_convergence = false;
};

/// Turns preprocessed CUDA into plain C++ that calls the emulator's runtime.
Rewritten rewrite(Preprocessed& file, const RewriteOptions& options);

}  // namespace cuweld::driver

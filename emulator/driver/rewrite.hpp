#pragma once

#include <set>
#include <string>

#include "driver/c_library.hpp"
#include "driver/preprocessed.hpp"

namespace cuweld::driver {

/// Where the code will run. A file that is compiled only once serves both sides.
enum class Side { both, host, device };

struct RewriteOptions {
  /// -rdc: device variables can be named from other files.
  bool separable = false;
  Side side = Side::both;
  bool is_debugged = false;
};

struct Rewritten {
  std::string text;
  std::set<std::string> device_variables;
  /// Whether a result depends on which lanes make the same call together.
  bool observes_convergence = false;
  LibraryCalls library_calls;
};

/// Turns preprocessed CUDA into plain C++ that calls the emulator's runtime.
Rewritten rewrite(Preprocessed& file, const RewriteOptions& options);

}  // namespace cuweld::driver

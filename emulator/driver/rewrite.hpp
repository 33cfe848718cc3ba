#pragma once

#include <set>
#include <string>
#include <vector>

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
  /// Kernels also get a copy that runs in loops, where that can be proven right. See loops/.
  bool splits_kernels = false;
  /// What the host compiler said of an earlier attempt. The copies that it names are left out.
  std::string earlier_errors = {};
  /// The user has chosen the processor's instructions, or how arithmetic is fused.
  bool has_own_target = false;
};

struct Rewritten {
  std::string text;
  std::set<std::string> device_variables;
  /// Whether a result depends on which lanes make the same call together.
  bool observes_convergence = false;
  LibraryCalls library_calls;
  /// Some kernel has a copy, which loops/proof.hpp must check.
  bool has_loops = false;
  bool has_wider_vectors = false;
  /// For each kernel that has none, a sentence that says why.
  std::vector<std::string> verdicts;
};

/// Turns preprocessed CUDA into plain C++ that calls the emulator's runtime.
Rewritten rewrite(Preprocessed& file, const RewriteOptions& options);

}  // namespace cuweld::driver

#pragma once

#include <string>

#include "scaffold/plan.hpp"

namespace cuweld {

/// The plan as a unified diff. Throws what applying it would.
std::string as_diff(const Plan& plan);

struct Merged {
  std::string text;
  bool has_conflict = false;
};

/// Brings the changes from `base` to `theirs` into `yours`, with git. Conflicts are marked.
Merged merge(const std::string& base, const std::string& yours, const std::string& theirs);

}  // namespace cuweld

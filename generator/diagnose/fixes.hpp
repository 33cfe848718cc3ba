#pragma once

#include <functional>
#include <string>
#include <vector>

#include "diagnose/finding.hpp"
#include "diagnose/project.hpp"
#include "scaffold/plan.hpp"

namespace cuweld {

struct Fixes {
  /// How many findings were repaired.
  std::size_t count = 0;
  /// What the user is told: what was fixed, what that assumes, and what could not be written. Each
  /// begins with "fixed:", "warning:" or "note:".
  std::vector<std::string> lines = {};
};

/// Adds the repairs of a tree's findings to a plan. One that needs a file that is read-only or lies
/// outside the plan's root is left out, with a note.
Fixes plan_certain_fixes(const SourceTree& tree, const Findings& findings, Plan& plan);

/// The same, and then again for what `find` finds in the result. One repair can call for another,
/// as when a header that it adds has a namesake of one of the project's variables.
Fixes plan_fixes_until_settled(const Project& project, const Findings& findings,
                               const std::function<Findings(const Project&)>& find, Plan& plan);

}  // namespace cuweld

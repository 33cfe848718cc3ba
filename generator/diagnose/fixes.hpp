#pragma once

#include <string>
#include <vector>

#include "diagnose/finding.hpp"
#include "scaffold/plan.hpp"

namespace cuweld {

/// Adds the edits that are certain to a plan, and takes their findings out of `findings`. A file
/// that is read-only or lies outside the plan's root keeps its findings, and gets a note.
std::vector<std::string> plan_certain_fixes(Findings& findings, Plan& plan);

}  // namespace cuweld

#pragma once

#include <optional>

#include "diagnose/finding.hpp"
#include "diagnose/project.hpp"

// A check looks at the commands that were found, so it is silent about a source whose commands
// were not. Each of these gives all such sources that use CUDA as one skipped check.
namespace cuweld {

std::optional<Finding> unbuilt_sources(const Project& project);

/// Those that are compiled, but that no known command puts into a program or a shared library.
std::optional<Finding> unlinked_sources(const Project& project);

}  // namespace cuweld

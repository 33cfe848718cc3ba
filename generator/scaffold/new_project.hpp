#pragma once

#include <optional>
#include <string>

#include "scaffold/plan.hpp"

namespace cuweld {

struct NewProject {
  fs::path folder;
  std::string kind = "c";
  /// The folder's own name unless given.
  std::optional<std::string> name;
};

/// Checks the request and renders the project. Writes nothing.
Plan plan_new_project(const NewProject& request);

}  // namespace cuweld

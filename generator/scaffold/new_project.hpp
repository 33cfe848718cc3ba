#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scaffold/plan.hpp"

namespace cuweld {

struct NewProject {
  fs::path folder;
  /// The kind counts only where there is neither a sample nor a template.
  std::string kind = "c";
  std::optional<std::string> sample;
  std::optional<std::string> template_folder;
  /// The folder's own name unless given.
  std::optional<std::string> name;
  /// KEY=VALUE
  std::vector<std::string> settings;
  /// Without the demonstration kernel.
  bool is_bare = false;
};

struct PlannedProject {
  Plan plan;
  /// Such as "a c project".
  std::string description;
  /// The command to run in it, if not `cuweld run`.
  std::string next;
};

/// Checks the request and renders the project. Writes nothing.
PlannedProject plan_new_project(const NewProject& request);

/// Throws, with the way round, if nvcc cannot build there.
void require_buildable_path(const fs::path& root);

}  // namespace cuweld

#pragma once

#include <array>
#include <string>
#include <vector>

#include "scaffold/manifest.hpp"
#include "scaffold/plan.hpp"

// The files that cuweld looks after for the life of a project.
namespace cuweld {

/// Users edit these and cuweld keeps them current, so a copy is kept to merge against.
inline constexpr std::array<std::string_view, 4> merged_files = {"CMakePresets.json", ".clangd",
                                                                 ".clang-format", ".gitignore"};

/// Those of a kind's rendered files that are merged_files.
FileSet only_merged_files(FileSet files);

/// Adds the modules, those of `merged` that the plan lacks, their bases, and the manifest.
void add_managed_files(Plan& plan, const FileSet& merged, Manifest manifest);

struct Update {
  Plan plan;
  /// What the user should know: edits that were kept aside, and files that were left deleted.
  std::vector<std::string> notes;
  std::vector<std::string> conflicts;
};

Update plan_update(const fs::path& project);

}  // namespace cuweld

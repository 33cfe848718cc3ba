#pragma once

#include <string>
#include <vector>

#include "source/source_tree.hpp"

namespace cuweld {

/// The add_executable or add_library that makes a target.
struct TargetDefinition {
  std::string name;
  const SourceFile* file;
  const CMakeCommand* command;

  /// The folder that its sources are relative to.
  [[nodiscard]] fs::path folder() const;
  /// The first source that it names outright and that matches, relative to the project.
  [[nodiscard]] std::optional<fs::path> source_like(std::string_view expression) const;
  /// The text after which a source is to be added, and what to put before it there.
  [[nodiscard]] std::pair<std::string_view, std::string> end_of_sources() const;
};

/// Those whose names can be told without running CMake.
std::vector<TargetDefinition> list_targets(const SourceTree& tree);

}  // namespace cuweld

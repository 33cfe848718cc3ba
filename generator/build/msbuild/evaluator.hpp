#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "source/source_tree.hpp"

// Evaluates Visual Studio's project files, old and new, as far as a build's settings go.
namespace cuweld {

using Metadata = std::map<std::string, std::string>;

/// Empty if it is not set.
std::string value_of(const Metadata& metadata, const std::string& name);

/// The items of a list, without those that stand for inherited ones.
std::vector<std::string> list_of(const std::string& value);

struct ProjectItem {
  /// ClCompile, CudaCompile, CustomBuild, ProjectReference and so on.
  std::string type;
  std::string path;
  Metadata metadata;
};

/// One configuration, in a .vcxproj's terms. Unknown macros are left as $(Name).
struct EvaluatedProject {
  /// By name in lower case.
  Metadata properties;
  /// Defaults by type of item; Link and the build events are among them.
  std::map<std::string, Metadata> definitions;
  std::vector<ProjectItem> items;
  std::vector<std::string> notes;
};

/// Takes the x64 configuration whose name starts with `configuration`, or the nearest to it.
EvaluatedProject evaluate_project(const SourceTree& tree, const SourceFile& project,
                                  const fs::path& solution_folder,
                                  const std::string& configuration);

}  // namespace cuweld

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "diagnose/project.hpp"

// Where in a project's build files a change belongs. A place is empty if there is no such file.
namespace cuweld {

/// Where a flag for this source would go, or else one for any source of this tool.
Place compile_place(const Project& project, const SourceFile* source, Tool tool = Tool::nvcc);

/// The link that a flag most likely belongs to, where nothing tells which.
Place link_place(const Project& project);

/// The first project() command.
Place project_place(const Project& project);

/// The forms that one setting takes in the different build systems.
struct SettingForms {
  std::optional<Role> role = {};
  std::vector<std::string_view> variables = {};
  /// A pattern that the value of any other flag or variable may match.
  std::string_view value = {};
};

Place setting_place(const Project& project, const SettingForms& forms);

/// The first of these that is in the project.
Place first_known(std::initializer_list<Place> places);

}  // namespace cuweld

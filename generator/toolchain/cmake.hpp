#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace cuweld {

Error missing_cmake();

/// The compiler that CMake's `output` says is not installed, if there is one.
std::optional<Error> missing_compiler_in(const std::string& output);

/// Adds `-G Ninja` if Ninja can work here, and neither the user nor the folder has a generator yet.
void prefer_ninja(std::vector<std::string>& configure, const fs::path& build_folder);

struct ConfiguredTarget {
  std::string name;
  bool is_program = false;
  /// Where it is defined, relative to the project.
  fs::path folder;
  fs::path file;
  /// It is a program or a library, and no mere command.
  bool is_compiled = false;
};

struct ConfiguredProject {
  std::string name;
  /// Empty unless the generator builds several.
  std::string configuration;
  std::vector<ConfiguredTarget> targets;
};

/// Makes the next configure leave what read_cmake_project needs, through CMake's file API.
void request_cmake_project(const fs::path& build_folder);
ConfiguredProject read_cmake_project(const fs::path& build_folder);

}  // namespace cuweld

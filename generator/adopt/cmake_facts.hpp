#pragma once

#include <set>
#include <string>

#include "source/source_tree.hpp"

namespace cuweld {

/// What holds for a whole CMake project, and decides how each of its files is changed.
struct CMakeFacts {
  bool has_cuweld = false;
  bool had_find_cuda = false;
  /// It can be built without CUDA.
  bool is_optional = false;
  bool is_separable = false;
  bool propagates_host_flags = true;
  bool uses_thrust = false;
  std::set<std::string> own_targets = {};
  /// Projects in subfolders that nothing adds, such as examples that are built by themselves.
  std::set<const SourceFile*> separate_projects = {};
};

/// Throws if a CMakeLists.txt is damaged.
CMakeFacts read_cmake_facts(const SourceTree& tree);

/// Whether it is the project's own, and no copy of CMake's modules or of its output.
bool is_own_cmake_file(const SourceFile& file);

}  // namespace cuweld

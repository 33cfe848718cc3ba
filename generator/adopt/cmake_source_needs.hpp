#pragma once

#include <map>
#include <string>
#include <vector>

#include "adopt/carried_copies.hpp"
#include "adopt/cmake_facts.hpp"
#include "adopt/host_libraries.hpp"

namespace cuweld {

struct LibraryUse {
  /// As in "a.cu includes GL/gl.h".
  std::string reason;
  bool is_called = false;
  /// The tree has no copy of its headers.
  bool needs_installed_headers = false;
  /// Its headers are included in a way that takes an include folder of its own.
  bool needs_folder = false;
  /// That folder, if no package knows it.
  std::string folder = {};
};

/// What the sources that a CMake project compiles on Linux ask for.
struct SourceNeeds {
  std::map<const HostLibrary*, LibraryUse> libraries = {};
  /// By their names after -l, each with its reason.
  std::map<std::string, std::string> cuda_libraries = {};
  /// Folders of the tree with headers that the author's machine had somewhere else, or that only
  /// MSVC searches.
  std::vector<std::string> folders = {};
  UnusableCopies unusable_copies = {};
};

SourceNeeds find_source_needs(const CMakeFacts& facts);

}  // namespace cuweld

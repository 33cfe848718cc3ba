#pragma once

#include <set>
#include <string>
#include <vector>

#include "build/model.hpp"

// What is carried over from an old build, in the terms of the CMakeLists.txt that will be written.
namespace cuweld {

struct Setting {
  enum class Kind { define, include, option, standard };
  Kind kind;
  /// An include folder is relative to the tree, or absolute.
  std::string value;
  /// A generator expression such as $<CONFIG:Debug>, or empty for always.
  std::string condition = {};

  bool operator==(const Setting&) const = default;
};

struct PortedSource {
  std::string path;
  Language language;
  std::vector<Setting> settings = {};
};

struct PortedTarget {
  /// Of the file that it makes, without lib or an ending.
  std::string name;
  BuildTarget::Type type = BuildTarget::Type::program;
  /// Tells apart those that share a name.
  std::string folder = {};
  std::vector<PortedSource> sources = {};
  /// Indices into PortedBuild::targets.
  std::vector<std::size_t> uses = {};
  /// Names, flags and paths.
  std::vector<std::string> libraries = {};
  std::vector<std::string> windows_libraries = {};
  std::vector<std::string> library_folders = {};
  std::vector<std::string> link_options = {};
  std::vector<std::string> cuda_libraries = {};
  /// OpenMP, MPI or Threads.
  std::set<std::string> packages = {};
  /// Libraries, as libNAME, of which every object is linked.
  std::set<std::string> whole_archives = {};
  bool has_static_msvc_runtime = false;
  bool is_separable = false;
  /// Its static libraries need each other.
  bool rescans_libraries = false;
};

struct PortedBuild {
  /// What was read, such as "the Makefile".
  std::string origin;
  std::vector<PortedTarget> targets = {};
  /// All that could not be carried over.
  std::vector<std::string> notes = {};
  /// Files to add to the tree, or to change in it.
  FileSet files = {};
  /// Two headers share a name, so the order of include folders matters.
  bool has_shadowed_headers = false;
};

/// Adds a library by its bare name, to the list where it belongs.
void add_library(PortedTarget& target, const std::string& name);

/// Windows has these in its C library, under no name of their own.
inline bool is_part_of_libc(std::string_view library) {
  return library == "m" || library == "dl" || library == "rt";
}

/// Carries over the targets of a Makefile or of Visual Studio's projects.
PortedBuild port_build(const Build& build, const SourceTree& tree, std::string origin);

/// Works out programs from their sources alone.
PortedBuild read_loose_files(const SourceTree& tree);

/// Adds what the sources show that they need, and their old build did not have to say.
void complete_from_sources(PortedBuild& build, const SourceTree& tree);

std::string write_cmake_lists(const PortedBuild& build, const std::string& name);

/// Changes a CMake project in place. PortedBuild::files has the changed files' new bytes.
PortedBuild convert_cmake(const SourceTree& tree, const std::string& name);

}  // namespace cuweld

#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "scaffold/plan.hpp"
#include "source/source_tree.hpp"

// What a build system's reader finds, in terms that CMake can express.
namespace cuweld {

enum class Language { c, cxx, cuda, fortran };

struct Setting {
  enum class Kind { define, include, option, standard };
  Kind kind;
  /// An include folder is relative to the tree, or absolute.
  std::string value;
  /// A generator expression such as $<CONFIG:Debug>, or empty for always.
  std::string condition = {};

  bool operator==(const Setting&) const = default;
};

struct BuildSource {
  std::string path;
  Language language;
  std::vector<Setting> settings = {};
};

struct BuildTarget {
  enum class Type { program, archive, shared };
  /// Of the file that it makes, without lib or an ending.
  std::string name;
  Type type = Type::program;
  /// Tells apart those that share a name.
  std::string folder = {};
  std::vector<BuildSource> sources = {};
  /// Indices into Build::targets.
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
  std::string msvc_runtime = {};
  bool is_separable = false;
  /// Its static libraries need each other.
  bool rescans_libraries = false;
};

struct Build {
  /// What was read, such as "the Makefile".
  std::string origin;
  std::vector<BuildTarget> targets = {};
  /// All that could not be carried over.
  std::vector<std::string> notes = {};
  /// Files to add to the tree.
  FileSet files = {};
  /// Two headers share a name, so the order of include folders matters.
  bool has_shadowed_headers = false;
};

/// By the file's ending; nothing for what is no source.
std::optional<Language> language_by_name(const fs::path& path);

template <typename T>
void add_once(std::vector<T>& items, std::type_identity_t<T> item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) {
    items.push_back(std::move(item));
  }
}

/// Whether a path lies in some CUDA toolkit, which need not be installed.
bool is_in_toolkit(std::string_view path);

/// Adds a library by its bare name, to the list where it belongs.
void add_library(BuildTarget& target, const std::string& name);

// The readers. Each returns no targets where the tree does not have its kind of build.
Build read_makefiles(const SourceTree& tree, const std::vector<std::string>& variables);
Build read_visual_studio(const SourceTree& tree);
Build read_loose_files(const SourceTree& tree);

/// Adds what the sources show that they need, and their old build did not have to say.
void complete_from_sources(Build& build, const SourceTree& tree);

std::string write_cmake_lists(const Build& build, const std::string& name);

/// Changes a CMake project in place. Build::files has the changed files' new bytes.
Build convert_cmake(const SourceTree& tree, const std::string& name);

}  // namespace cuweld

#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "adopt/bundled_libraries.hpp"
#include "adopt/cmake_on_linux.hpp"
#include "build/model.hpp"

namespace cuweld {

/// The oldest C++ that the libraries in use accept.
struct LeastStandard {
  /// As in C++17, or 0 for any.
  int number = 0;
  std::string_view library = {};
};

/// What holds for a whole CMake project, and decides how each of its files is changed.
struct CMakeFacts {
  const SourceTree* tree = nullptr;
  /// Those to convert.
  std::vector<const SourceFile*> files = {};
  /// Projects in subfolders that nothing adds, such as examples that are built by themselves.
  std::vector<const SourceFile*> separate_projects = {};
  /// For a tree with no top CMakeLists.txt, the projects that a new one is to add.
  std::vector<const SourceFile*> subprojects = {};

  bool has_cuweld = false;
  /// A project may load FindCUDA only for its variables, and a folder that was cut from a larger
  /// project compiles with it and never loads it.
  bool loads_find_cuda = false;
  bool compiles_with_find_cuda = false;
  /// It can be built without CUDA.
  bool is_optional = false;
  /// It was written for CMake and compilers that are long gone.
  bool is_old = false;
  /// It names an architecture such as 90a, so its choice of architectures stays.
  bool has_special_architecture = false;
  LeastStandard least_for_host = {};
  LeastStandard least_for_kernels = {};

  std::set<std::string> own_targets = {};
  /// The names that commands spell out for new targets of any kind, and those among them that CMake
  /// now keeps for itself.
  std::set<std::string> named_targets = {};
  std::set<std::string> reserved_targets = {};
  std::set<std::string> own_commands = {};
  /// The X of each FindX.cmake, by its name in lower case.
  std::map<std::string, std::string> own_find_modules = {};
  std::multimap<std::string, std::string> paths_by_lower_case = {};
  /// The .cu files that CMake passed over, for want of the language, each with its target.
  std::vector<std::string> skipped_sources = {};
  /// How many commands assign each variable.
  std::map<std::string, int> assignments = {};
  /// FindCUDA's result variables that keep their names, since replacing their uses is not enough.
  std::set<std::string> kept_variables = {};

  /// Those that may be made on Linux.
  std::vector<BuildTarget> targets = {};
  CommandsOnLinux runs_on_linux = {};
  BundledLibraries bundled = {};
  /// It downloads packages, or has a package manager do so.
  bool fetches_packages = false;
  /// These three are in lower case: the names of the project and its folder, the packages that it
  /// looks for on Linux, and the files that a source includes or a rule names.
  std::set<std::string> project_names = {};
  std::set<std::string> searches = {};
  std::set<std::string> used_file_names = {};
  /// As the sources spell them.
  std::set<std::string> included_names = {};
  /// What reaches a link on Linux.
  std::set<std::string> link_variables = {};
  std::set<std::string> linked_names = {};

  [[nodiscard]] OnLinux on_linux(const CMakeCommand& command) const;
  /// Those that may run there.
  [[nodiscard]] std::vector<const CMakeCommand*> commands_on_linux() const;
  [[nodiscard]] bool had_find_cuda() const { return loads_find_cuda || compiles_with_find_cuda; }
};

/// Whether this is a path into someone's own folders, which this machine does not have.
bool is_authors_path(const std::string& path);

/// The longest ending of `path` that the tree has. Empty if there is none.
std::string ending_in_tree(const std::string& path, const CMakeFacts& facts);

/// Throws if a CMakeLists.txt is damaged.
CMakeFacts read_cmake_facts(const SourceTree& tree);

}  // namespace cuweld

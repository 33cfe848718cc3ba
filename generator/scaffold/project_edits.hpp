#pragma once

#include <map>
#include <string>
#include <vector>

#include "scaffold/targets.hpp"
#include "support/edits.hpp"

namespace cuweld {

/// Gathers the insertions into the user's files, and the lines for which no place was found.
class ProjectEdits {
 public:
  explicit ProjectEdits(Plan& plan) : plan_(plan) {}

  /// `piece` points into the file's text. `lines` get the file's own line ends.
  void insert_before(const SourceFile& file, std::string_view piece, const std::string& lines);
  void insert_after(const SourceFile& file, std::string_view piece, const std::string& lines);
  /// Adds lines at the end of a file, after an empty one.
  void append(const SourceFile& file, const std::string& lines);
  void leave_to_the_user(const std::string& place, const std::string& lines);

  void list_source(const ChosenTarget& target, const std::string& path);
  /// The same for Fortran that cuweld wrote, which the target's own flags might forbid.
  void list_fortran_modules(const ChosenTarget& target, const std::vector<std::string>& paths);
  /// Adds CMake commands after the one that makes the target.
  void follow_target(const ChosenTarget& target, const std::string& lines);
  /// Puts a folder on the include path of the target and its users, unless it is there or is empty.
  void search_folder(const ChosenTarget& target, const std::string& folder);
  /// Calls cuweld_use_cuda on the target, unless the project does.
  void use_cuda(const ChosenTarget& target);
  void add_test(const SourceFile& lists, const std::string& lines);

  /// Puts the changed files into the plan, and returns what is left to the user.
  [[nodiscard]] std::vector<std::string> finish();

 private:
  Edits& edits_of(const SourceFile& file);

  Plan& plan_;
  std::vector<std::string> by_hand_;
  std::map<const SourceFile*, Edits> edits_;
  /// How long the line with a target's last source has become.
  std::map<const CMakeArgument*, std::size_t> line_lengths_;
};

/// The CMake command that lets gfortran compile modern, free-form `files` under the target's flags.
/// Empty if none is needed. The files are CMake arguments.
std::string allow_modern_fortran(const ChosenTarget& target, const std::vector<std::string>& files);

/// A path of the project as the target's CMakeLists.txt names it.
std::string cmake_path_for(const ChosenTarget& target, const std::string& path);

}  // namespace cuweld

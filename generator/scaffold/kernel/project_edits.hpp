#pragma once

#include <map>
#include <string>

#include "scaffold/add_kernel.hpp"
#include "scaffold/kernel/site.hpp"
#include "support/edits.hpp"

namespace cuweld {

/// Gathers the insertions into the user's files, and the lines for which no place was found.
class ProjectEdits {
 public:
  explicit ProjectEdits(AddedKernel& result) : result_(result) {}

  /// `piece` points into the file's text. `lines` get the file's own line ends.
  void insert_before(const SourceFile& file, std::string_view piece, const std::string& lines);
  void insert_after(const SourceFile& file, std::string_view piece, const std::string& lines);
  void leave_to_the_user(const std::string& place, const std::string& lines);

  void list_source(const ChosenTarget& target, const std::string& path);
  /// Calls cuweld_use_cuda on the target, unless the project does.
  void use_cuda(const ChosenTarget& target);
  void add_test(const SourceFile& lists, const std::string& lines);

  /// Puts the changed files into the plan.
  void finish();

 private:
  Edits& edits_of(const SourceFile& file);

  AddedKernel& result_;
  std::map<const SourceFile*, Edits> edits_;
};

}  // namespace cuweld

#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// What was assumed or passed over while a build was traced. Each kind becomes one note, however
// often it came up.
namespace cuweld {

/// remarks.cpp has the sentence of each.
enum class Remark {
  make_failed,
  command_failed,
  compiles_nothing,
  other_makefile,
  other_goal,
  twin_folder,
  spaces_for_tabs,
  sdk_makefile,
  absent_makefile,
  waived_demand,
  assumed_variable,
  assumed_gpu,
  renamed_package,
  absent_package,
  authors_folder,
  absent_input,
  absent_library,
  unused_library,
  moved_source,
  object_from_source,
  unknown_language,
  unused_output,
  renamed_for_test,
  test_not_carried,
  goal_not_carried,
};

class Remarks {
 public:
  void add(Remark kind, const std::string& subject);
  /// Adds those that `remark` and `remark_in_makefile` wrote.
  void add_written(std::string_view lines);

  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  std::map<Remark, std::vector<std::string>> subjects_;
  std::set<std::pair<Remark, std::string>> seen_;
};

/// Those that are made while make runs go into a file that has the log's name with this ending.
inline constexpr std::string_view remarks_ending = ".remarks";

/// For the tracer.
void remark(Remark kind, const std::string& subject);

/// The start of a call that does the same when make expands it, and gives no text. The subject and
/// a closing parenthesis must follow.
std::string remark_in_makefile(Remark kind);

}  // namespace cuweld

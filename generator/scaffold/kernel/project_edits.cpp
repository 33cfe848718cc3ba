#include "scaffold/kernel/project_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

Edits& ProjectEdits::edits_of(const SourceFile& file) {
  return edits_.try_emplace(&file, file.text()).first->second;
}

void ProjectEdits::insert_before(const SourceFile& file, std::string_view piece,
                                 const std::string& lines) {
  edits_of(file).insert_before(piece, file.saved.with_line_ends(lines));
}

void ProjectEdits::insert_after(const SourceFile& file, std::string_view piece,
                                const std::string& lines) {
  edits_of(file).insert_after(piece, file.saved.with_line_ends(lines));
}

void ProjectEdits::leave_to_the_user(const std::string& place, const std::string& lines) {
  result_.by_hand.push_back(
      fmt::format("{}:\n    {}", place, replace_all(trim(lines), "\n", "\n    ")));
}

void ProjectEdits::list_source(const ChosenTarget& target, const std::string& path) {
  if (target.definition == nullptr) {
    leave_to_the_user(
        "to CMakeLists.txt, after the target is made",
        fmt::format("target_sources({} PRIVATE {})", target.name, cmake_quoted(path)));
    return;
  }
  const SourceFile& file = *target.definition->place.file;
  const CMakeArgument& last = target.definition->command->arguments.back();
  const std::string argument =
      cmake_quoted(fs::path(path).lexically_relative(target.definition->folder).generic_string());
  // Where the last source has a line to itself, so does the new one.
  if (const Match alone =
          search(file.line(last.line), R"(^([ \t]*)[^\s()]+[ \t]*(#[^\r]*)?(?=\r?$))")) {
    insert_after(file, alone.view(0), "\n" + alone[1] + argument);
  } else {
    insert_after(file, last.text, " " + argument);
  }
}

void ProjectEdits::use_cuda(const ChosenTarget& target) {
  if (target.definition != nullptr && !target.definition->uses_cuweld) {
    const CMakeCommand& command = *target.definition->command;
    insert_after(*target.definition->place.file, command.text,
                 fmt::format("\ncuweld_use_cuda({})", command.arguments[0].text));
  }
}

void ProjectEdits::add_test(const SourceFile& lists, const std::string& lines) {
  // A return() would leave out a test at the end, so it then goes after the last one before that.
  const std::vector<CMakeCommand>& commands = lists.cmake.commands;
  const auto stop = std::ranges::find(commands, "return", &CMakeCommand::name);
  const auto last = std::find_if(
      std::make_reverse_iterator(stop), commands.rend(),
      [](const CMakeCommand& one) { return one.depth == 0 && one.name.ends_with("add_test"); });
  if (stop != commands.end() && last != commands.rend()) {
    insert_after(lists, last->text, "\n\n" + std::string(trim(lines)));
  } else {
    insert_after(lists, lists.text(), (lists.text().ends_with('\n') ? "\n" : "\n\n") + lines);
  }
}

void ProjectEdits::finish() {
  for (const auto& [file, edits] : edits_) {
    result_.plan.rewrite(*file, edits.result());
  }
}

}  // namespace cuweld

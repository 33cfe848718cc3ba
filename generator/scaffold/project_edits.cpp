#include "scaffold/project_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/traced_text.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The flags that undo those with which gfortran would refuse a modern source of this target.
std::vector<std::string> flags_for_modern_fortran(const ChosenTarget& target) {
  std::vector<std::string> flags;
  const BuildSource* const source = first_source(target.definition, FileKind::fortran);
  if (source == nullptr || source->compile == nullptr) {
    return flags;
  }
  for (const Flag& flag : source->compile->flags) {
    if (flag.role == Role::standard && is_any_of(flag.value, {"f95", "f2003", "f2008"})) {
      add_once(flags, "-std=f2018");
    } else if (flag.text == "-ffixed-form") {
      add_once(flags, "-ffree-form");
    }
  }
  return flags;
}

}  // namespace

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

void ProjectEdits::append(const SourceFile& file, const std::string& lines) {
  insert_after(file, file.text(), (file.text().ends_with('\n') ? "\n" : "\n\n") + lines);
}

void ProjectEdits::leave_to_the_user(const std::string& place, const std::string& lines) {
  by_hand_.push_back(fmt::format("The place for this was not found, so add it {}:\n    {}\n", place,
                                 replace_all(trim(lines), "\n", "\n    ")));
}

void ProjectEdits::list_source(const ChosenTarget& target, const std::string& path) {
  if (target.definition == nullptr) {
    follow_target(target,
                  fmt::format("target_sources({} PRIVATE {})", target.name, cmake_quoted(path)));
    return;
  }
  const SourceFile& file = *target.definition->place.file;
  const CMakeArgument& last = target.definition->command->arguments.back();
  const std::string argument = cmake_path_for(target, path);
  // Where the last source has a line to itself, so does the new one.
  if (const Match alone =
          search(file.line(last.line), R"(^([ \t]*)[^\s()]+[ \t]*(#[^\r]*)?(?=\r?$))")) {
    insert_after(file, alone.view(0), "\n" + alone[1] + argument);
    return;
  }
  constexpr std::size_t longest_line = 100;
  std::size_t& length = line_lengths_.try_emplace(&last, file.line(last.line).size()).first->second;
  length += argument.size() + 1;
  if (length <= longest_line) {
    insert_after(file, last.text, " " + argument);
  } else {
    insert_after(file, last.text, "\n  " + argument);
    length = argument.size() + 3;
  }
}

void ProjectEdits::list_fortran_modules(const ChosenTarget& target,
                                        const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    list_source(target, path);
    files.push_back(cmake_path_for(target, path));
  }
  if (const std::string command = allow_modern_fortran(target, files); !command.empty()) {
    follow_target(target, command);
  }
}

void ProjectEdits::follow_target(const ChosenTarget& target, const std::string& lines) {
  if (target.definition == nullptr) {
    leave_to_the_user("to CMakeLists.txt, after the target is made", lines);
    return;
  }
  insert_after(*target.definition->place.file, target.definition->command->text, "\n" + lines);
}

void ProjectEdits::search_folder(const ChosenTarget& target, const std::string& folder) {
  const BuildSource* const source = first_source(target.definition);
  if (folder.empty() || source == nullptr || source->compile == nullptr) {
    return;
  }
  const auto may_be_it = [&](const Flag& flag) {
    return flag.role == Role::include_folder &&
           (has_unknown(flag.value) ||
            (is_inside(flag.value, folder) && is_inside(folder, flag.value)));
  };
  if (source->compile->find(may_be_it) == nullptr) {
    follow_target(target, fmt::format("target_include_directories({} PUBLIC {})", target.name,
                                      cmake_path_for(target, folder)));
  }
}

void ProjectEdits::use_cuda(const ChosenTarget& target) {
  if (target.definition != nullptr && !target.definition->uses_cuweld) {
    follow_target(
        target, fmt::format("cuweld_use_cuda({})", target.definition->command->arguments[0].text));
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
    append(lists, lines);
  }
}

std::vector<std::string> ProjectEdits::finish() {
  for (const auto& [file, edits] : edits_) {
    plan_.rewrite(*file, edits.result());
  }
  return by_hand_;
}

std::string allow_modern_fortran(const ChosenTarget& target,
                                 const std::vector<std::string>& files) {
  const std::vector<std::string> flags = flags_for_modern_fortran(target);
  if (flags.empty()) {
    return {};
  }
  return fmt::format(R"cmake(set_property(
  SOURCE {}
  APPEND
  PROPERTY COMPILE_OPTIONS "$<$<Fortran_COMPILER_ID:GNU>:{}>"
))cmake",
                     fmt::join(files, " "), fmt::join(flags, "$<SEMICOLON>"));
}

std::string cmake_path_for(const ChosenTarget& target, const std::string& path) {
  const fs::path folder = target.definition != nullptr ? target.definition->folder : "";
  return cmake_quoted(fs::path(path).lexically_relative(folder).generic_string());
}

}  // namespace cuweld

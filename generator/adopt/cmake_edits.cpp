#include "adopt/cmake_edits.hpp"

#include <fmt/format.h>

#include "support/edits.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

const char* end_of_piece(std::string_view piece) { return piece.data() + piece.size(); }

/// Writes the changes to one command into the edits of its file.
class CommandWriter {
 public:
  CommandWriter(const SourceFile& file, const CommandEdit& command, Edits& edits)
      : file_(file), command_(command), old_(command.old), edits_(edits) {}

  void write() {
    for (const std::string& line : command_.lines_before) {
      edits_.insert_before(old_.text, line + new_line());
    }
    std::vector<std::string> lines = command_.lines_after;
    if (command_.replacement == "" && !lines.empty()) {
      replace_command(lines.front());
      lines.erase(lines.begin());
    } else if (command_.replacement) {
      replace_command(*command_.replacement);
    } else {
      edits_.replace(old_.text.substr(0, old_.name.size()), command_.name);
      write_arguments();
    }
    for (const std::string& line : lines) {
      edits_.insert_after(rest_of_line(), new_line() + line);
    }
  }

 private:
  [[nodiscard]] std::string indent() const {
    return search(file_.line(old_.line), R"(^[ \t]*)")[0];
  }
  [[nodiscard]] std::string new_line() const { return file_.saved.with_line_ends("\n") + indent(); }

  /// What follows the command, with any comment but without the line's end.
  [[nodiscard]] std::string_view rest_of_line() const {
    const std::string_view rest(end_of_piece(old_.text), end_of_piece(file_.text()));
    return rest.substr(0, rest.find_first_of("\r\n"));
  }

  void write_arguments() {
    bool is_first = true;
    for (std::size_t i = 0; i < old_.arguments.size(); ++i) {
      const std::string_view text = old_.arguments[i].text;
      if (command_.arguments[i].empty() && i > 0) {
        // The blanks before it go with it, unless they end a comment.
        const std::string_view gap(end_of_piece(old_.arguments[i - 1].text), text.data());
        const bool keeps_gap = contains(gap, "#") && !is_first;
        edits_.replace({keeps_gap ? text.data() : gap.data(), end_of_piece(text)}, "");
      } else if (command_.arguments[i] != text) {
        edits_.replace(text, command_.arguments[i]);
      }
      is_first = is_first && command_.arguments[i].empty();
    }
  }

  /// Comments among its arguments move above it.
  void replace_command(const std::string& text) {
    std::string comments;
    for (const Match& found :
         pattern(R"re("(?:[^"\\]|\\.)*"|\\.|(#[^\r\n]*))re").find_all(old_.text)) {
      if (!found[1].empty()) {
        comments += found[1] + new_line();
      }
    }
    const char* const line_start = file_.line(old_.line).data();
    const bool is_alone =
        trim(rest_of_line()).empty() && line_start + indent().size() == old_.text.data();
    if (!text.empty() || !comments.empty() || !is_alone) {
      edits_.replace(old_.text, comments + text);
      return;
    }
    const std::string_view rest(line_start, end_of_piece(file_.text()));
    const std::size_t line_end = rest.find('\n', indent().size() + old_.text.size());
    edits_.replace(rest.substr(0, std::min(line_end, rest.size() - 1) + 1), "");
  }

  const SourceFile& file_;
  const CommandEdit& command_;
  const CMakeCommand& old_;
  Edits& edits_;
};

}  // namespace

CommandEdit::CommandEdit(const CMakeCommand& command)
    : old(command), name(command.text.substr(0, command.name.size())) {
  for (const CMakeArgument& argument : command.arguments) {
    arguments.emplace_back(argument.text);
  }
}

void CommandEdit::rename(const std::string& new_name) {
  name = name == to_upper(name) ? to_upper(new_name) : new_name;
}

void CommandEdit::remove_arguments(std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < std::min(end, arguments.size()); ++i) {
    arguments[i].clear();
  }
}

void CommandEdit::put_under_test(const std::string& test, const std::string& otherwise) {
  std::vector<std::string> lines = {"  " + text()};
  if (!otherwise.empty()) {
    lines.insert(lines.end(), {"else()", "  " + otherwise});
  }
  lines.emplace_back("endif()");
  lines_after.insert(lines_after.begin(), lines.begin(), lines.end());
  replacement = fmt::format("if({})", test);
}

std::string CommandEdit::value(std::size_t index) const {
  if (index >= arguments.size()) {
    return {};
  }
  const std::string& text = arguments[index];
  return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

std::size_t CommandEdit::index_of(std::string_view keyword) const {
  const auto found = std::ranges::find(old.arguments, keyword, &CMakeArgument::value);
  return static_cast<std::size_t>(found - old.arguments.begin());
}

std::string CommandEdit::joined(std::size_t first, std::size_t end) const {
  std::string text;
  for (std::size_t i = first; i < std::min(end, arguments.size()); ++i) {
    if (!arguments[i].empty()) {
      text += (text.empty() ? "" : " ") + arguments[i];
    }
  }
  return text;
}

CMakeEdits::CMakeEdits(const SourceFile& file, std::vector<std::string>& notes)
    : file_(file),
      notes_(notes),
      commands_(file.cmake.commands.begin(), file.cmake.commands.end()) {}

void CMakeEdits::note(const CommandEdit& command, const std::string& text) {
  add_once(notes_, fmt::format("{}:{}: {}", file_.path, command.old.line, text));
}

std::string CMakeEdits::result() const {
  Edits edits(file_.text());
  edits.insert_before(std::string_view(file_.text()).substr(0, 0),
                      file_.saved.with_line_ends(first_lines_));
  for (const CommandEdit& command : commands_) {
    CommandWriter(file_, command, edits).write();
  }
  return file_.saved.encode(edits.result());
}

std::optional<Assignment> assignment_in(const CMakeCommand& command) {
  const bool appends = is_any_of(command.name, {"list", "string"}) &&
                       is_any_of(command.value(0), {"APPEND", "PREPEND"});
  if (command.name != "set" && !appends) {
    return std::nullopt;
  }
  const std::size_t name_at = appends ? 1 : 0;
  std::size_t end = name_at + 1;
  while (end < command.arguments.size() &&
         !is_any_of(command.arguments[end].text, {"CACHE", "PARENT_SCOPE"})) {
    ++end;
  }
  return Assignment{std::string(command.value(name_at)), name_at + 1, end};
}

}  // namespace cuweld

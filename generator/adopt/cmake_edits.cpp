#include "adopt/cmake_edits.hpp"

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string CMakeEdits::indent_of(const CMakeCommand& command) const {
  return search(file_.line(command.line), R"(^[ \t]*)")[0];
}

std::string_view CMakeEdits::after(const CMakeCommand& command) const {
  const std::string_view rest =
      std::string_view(file_.text())
          .substr(command.text.data() + command.text.size() - file_.text().data());
  return rest.substr(0, std::min(rest.find_first_of("\r\n"), rest.size()));
}

void CMakeEdits::add_first_lines(const std::string& lines) {
  insert_before(std::string_view(file_.text()).substr(0, 0), file_.saved.with_line_ends(lines));
}

void CMakeEdits::add_line_after(const CMakeCommand& command, const std::string& line) {
  insert_after(after(command), file_.saved.with_line_ends("\n" + indent_of(command) + line));
}

void CMakeEdits::rewrite(const CMakeCommand& command, const std::string& text) {
  replace(command.text, comments_in(command) + text);
}

std::string CMakeEdits::comments_in(const CMakeCommand& command) const {
  std::string comments;
  for (const Match& found :
       pattern(R"re("(?:[^"\\]|\\.)*"|(#[^\r\n]*))re").find_all(command.text)) {
    if (!found[1].empty()) {
      comments += found[1] + file_.saved.with_line_ends("\n") + indent_of(command);
    }
  }
  return comments;
}

void CMakeEdits::remove(const CMakeCommand& command) {
  if (!comments_in(command).empty()) {
    rewrite(command, "");
    return;
  }
  const std::string_view text = file_.text();
  std::size_t start = command.text.data() - text.data();
  std::size_t end = start + command.text.size();
  if (trim(after(command)).empty() &&
      file_.line(command.line).data() + indent_of(command).size() == command.text.data()) {
    start -= indent_of(command).size();
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  replace(text.substr(start, end - start), "");
}

void CMakeEdits::remove_arguments(const CMakeCommand& command, std::size_t first, std::size_t end) {
  const std::string_view previous = command.arguments[first - 1].text;
  const std::string_view last = command.arguments[end - 1].text;
  replace({previous.data() + previous.size(), last.data() + last.size()}, "");
}

}  // namespace cuweld

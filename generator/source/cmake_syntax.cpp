#include "source/cmake_syntax.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

class CMakeReader {
 public:
  explicit CMakeReader(std::string_view text) : text_(text) {}

  CMakeFile read() {
    static const Pattern opening(R"(\G([A-Za-z_]\w*)[ \t]*\()");
    CMakeFile file;
    int depth = 0;
    while (skip_blanks()) {
      const std::size_t start = at_;
      const Match name = opening.find(text_, at_);
      CMakeCommand command{to_lower(name.view(1)), {}, {}, line_, 0};
      advance(name.view(0).size());
      if (!name || !read_arguments(command)) {
        file.broken_line = command.line;
        break;
      }
      command.text = text_.substr(start, at_ - start);
      depth -= static_cast<int>(
          depth > 0 && is_listed(command.name, "endif endforeach endwhile endfunction endmacro"));
      command.depth = depth;
      depth += static_cast<int>(is_listed(command.name, "if foreach while function macro"));
      file.commands.push_back(std::move(command));
    }
    return file;
  }

 private:
  void advance(std::size_t length) {
    line_ += std::ranges::count(text_.substr(at_, length), '\n');
    at_ += length;
  }

  /// Passes spaces and comments, and says whether anything is left.
  bool skip_blanks() {
    static const Pattern blank(R"((?s)\G(?:\s++|#\[(=*)\[.*?\]\1\]|#[^\n]*+))");
    for (Match match = blank.find(text_, at_); match; match = blank.find(text_, at_)) {
      advance(match.view(0).size());
    }
    return at_ < text_.size();
  }

  bool read_arguments(CMakeCommand& command) {
    static const Pattern argument(
        R"re((?s)\G(?:\[(=*)\[(.*?)\]\1\]|"((?:[^"\\]++|\\.)*+)"|([()]|(?:[^\s()#"\\$]++|\$\(\w*\)|\$|\\.|"(?:[^"\\]++|\\.)*+")++)))re");
    for (int open = 1; skip_blanks();) {
      const Match match = argument.find(text_, at_);
      if (!match) {
        return false;
      }
      const std::string_view text = match.view(0);
      const unsigned line = line_;
      advance(text.size());
      open += static_cast<int>(text == "(") - static_cast<int>(text == ")");
      if (open == 0) {
        return true;
      }
      const std::string_view inner = text.starts_with('"') ? match.view(3) : match.view(2);
      command.arguments.push_back({text, match.view(4).empty() ? inner : text, line});
    }
    return false;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  unsigned line_ = 1;
};

}  // namespace

bool CMakeCommand::has(std::string_view word) const {
  return std::ranges::find(arguments, word, &CMakeArgument::value) != arguments.end();
}

CMakeFile read_cmake(std::string_view text) { return CMakeReader(text).read(); }

std::string cmake_quoted(std::string_view text) {
  if (matches(text, R"(^[\w./+=:,-]+\z)")) {
    return std::string(text);
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(contains("\\\"$;@", std::string_view(&letter, 1)) ? "\\" : "") += letter;
  }
  return replace_all(quoted, "\\$<", "$<1:$><") + "\"";
}

}  // namespace cuweld

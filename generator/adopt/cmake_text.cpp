#include "adopt/cmake_text.hpp"

#include <fmt/format.h>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string cmake_call(const std::string& command, const std::string& head,
                       const CMakeArguments& arguments) {
  constexpr std::size_t widest_line = 100;
  if (arguments.empty()) {
    return {};
  }
  CMakeArguments all = arguments;
  if (!head.empty()) {
    all.insert(all.begin(), head);
  }
  const std::string line = fmt::format("{}({})", command, fmt::join(all, " "));
  if (line.size() <= widest_line) {
    return line + "\n";
  }
  return fmt::format("{}(\n  {}\n)\n", command, fmt::join(all, "\n  "));
}

std::string cmake_escaped(const std::string& text, bool is_in_expression) {
  // The mark keeps the place of each >, whose stand-in must not be quoted itself.
  std::string quoted = cmake_quoted(is_in_expression ? replace_all(text, ">", "\x01") : text);
  if (quoted.starts_with('"')) {
    quoted = quoted.substr(1, quoted.size() - 2);
  }
  return replace_all(quoted, "\x01", "$<ANGLE-R>");
}

std::string path_from_top(const std::string& path, bool is_in_expression) {
  if (matches(path, "^(/|[A-Za-z]:)")) {
    return cmake_escaped(path, is_in_expression);
  }
  return "${PROJECT_SOURCE_DIR}" + (path == "." ? "" : "/" + cmake_escaped(path, is_in_expression));
}

std::string argument_for(const Setting& setting, const std::string& test, bool needs_full_path) {
  constexpr std::string_view forced_include = "-include ";
  const std::string condition = test.empty() || setting.condition.empty()
                                    ? test + setting.condition
                                    : fmt::format("$<AND:{},{}>", test, setting.condition);
  const bool is_in_expression = !condition.empty();
  std::string text = cmake_escaped(setting.value, is_in_expression);
  if (setting.kind == Setting::Kind::include && (needs_full_path || is_in_expression)) {
    text = path_from_top(setting.value, is_in_expression);
  } else if (setting.value.starts_with(forced_include)) {
    text =
        fmt::format(R"(SHELL:-include \"{}\")",
                    path_from_top(setting.value.substr(forced_include.size()), is_in_expression));
  }
  if (is_in_expression) {
    text = fmt::format("$<{}:{}>", condition, text);
  }
  return matches(text, R"(^[\w./+=:,<>${}-]+$)") ? text : '"' + text + '"';
}

}  // namespace cuweld

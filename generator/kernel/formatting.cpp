#include "kernel/formatting.hpp"

#include <fmt/format.h>

#include "support/encoding.hpp"
#include "support/environment.hpp"
#include "support/installation.hpp"
#include "support/pattern.hpp"
#include "support/process.hpp"

namespace cuweld {
namespace {

/// Debian and Ubuntu put the version in the name. The newest knows the most of a style's keys.
std::optional<fs::path> find_clang_format() {
  std::vector<std::string> names;
  for (int version = 30; version >= 14; --version) {
    names.push_back(fmt::format("clang-format-{}", version));
  }
  names.emplace_back("clang-format");
  for (const std::string& name : names) {
    if (const std::vector<fs::path> programs = programs_on_path(name); !programs.empty()) {
      return programs[0];
    }
  }
  return std::nullopt;
}

}  // namespace

std::string formatted(const std::string& text, const fs::path& project, const std::string& path) {
  static const std::optional<fs::path> program = find_clang_format();
  if (!program) {
    return text;
  }
  const fs::path own_style = data_folder("share/cuweld/templates") / "base/files/.clang-format";
  const std::string style =
      fs::exists(project / ".clang-format") ? "file" : "file:" + own_style.string();
  // A project's header may count on those before it, so their order stays.
  const Outcome outcome =
      run_process({.arguments = {program->string(), "--style=" + style, "--sort-includes=false",
                                 "--assume-filename=" + (project / path).string()},
                   .input = text,
                   .time_limit = std::chrono::seconds(10)});
  return outcome.status == 0 && !outcome.output.empty() ? outcome.output : text;
}

std::string formatted_statements(const std::string& text, const fs::path& project,
                                 const std::string& path) {
  const std::string function = formatted("void f() {\n  // start\n" + text + "}\n", project, path);
  const Match inside = search(function, R"((?s)// start\r?\n(.*\n)[ \t]*\}\s*\z)");
  return inside ? with_unix_line_ends(inside[1]) : text;
}

}  // namespace cuweld

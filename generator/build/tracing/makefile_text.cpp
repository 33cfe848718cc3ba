#include "build/tracing/makefile_text.hpp"

#include <fmt/format.h>

#include "build/tracing/remarks.hpp"
#include "build/tracing/sdk_makefiles.hpp"
#include "build/tracing/stand_ins.hpp"
#include "cuda/libraries.hpp"
#include "support/edits.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// A tool that is named by its path or with its version, as a word of a Makefile.
std::string spelled_out(const std::string& tool) {
  return replace_all(R"re((?x) (?<![^\s=@"'(;,`])
      (?: (?: \$[({]\w+[)}] | [\w./+-] )* / TOOL (?:-[\d.]+)? | TOOL -[\d.]+ )
      (?![^\s"');,]) )re",
                     "TOOL", "\\Q" + tool + "\\E");
}

std::string with_traced_tools(std::string text, const fs::path& toolkit) {
  for (const std::string& name : traced_tools()) {
    if (contains(text, name)) {
      text = pattern(spelled_out(name)).replace(text, (toolkit / "bin" / name).generic_string());
    }
  }
  // A toolkit's folder may be tested for, put on PATH, or joined to a name that is in a variable.
  static const Pattern toolkit_folder(R"re((?xm) (?<![^\s=@"'(;,:])
      / (?: usr/local | opt ) /cuda (?: [-/] [\d.]+ )? (?= /bin\b | /? (?: [\s"')] | $ ) ) )re");
  return toolkit_folder.replace(text, toolkit.generic_string());
}

std::string with_sdk_makefiles(const std::string& text, const fs::path& toolkit) {
  // Other projects have a common.mk too, which takes other variables.
  const bool is_sdk_project = matches(text, R"((?m)^\s*(EXECUTABLE|STATIC_LIB)\s*[:+?]?=)") &&
                              matches(text, R"((?m)^\s*(CU|CC|C)FILES\w*\s*[:+?]?=)");
  static const Pattern include(
      R"re((?m)^[ \t]*-?include[ \t]+([^\s,#]*?(\w+\.mk))[ \t]*(?:#|$))re");
  Edits edits(text);
  for (const Match& line : include.find_all(text)) {
    const std::string name = line[2];
    if (sdk_makefiles().contains(name) && (is_sdk_project || !name.starts_with("common"))) {
      edits.replace(line.view(1), fmt::format("$(or $(wildcard {}),{}{}){})", line[1],
                                              remark_in_makefile(Remark::sdk_makefile), name,
                                              (toolkit / name).generic_string()));
    }
  }
  return edits.result();
}

/// NVIDIA's samples only print their commands where they miss a library.
std::string with_commands_run(const std::string& text) {
  return pattern(R"re((?m)^[ \t]*EXEC[ \t]*[?:]?=[ \t]*\K@echo +"\[@\]")re")
      .replace(text, remark_in_makefile(Remark::waived_demand) + "it looks for a library)");
}

/// The variable that a condition finds to be unset, if that is what it tests.
std::string unset_variable(const std::string& condition) {
  static const Pattern test(R"re((?x) ^\s* (?|
      ifndef \s+ (\w+)
    | ifeq \s* [("\s]* (?: \$\(strip \s+ )? \$[({] (\w+) [)}]+ "? [\s,]* (?: "" | '' )? \s* \)? \s* $
    | ifeq \s* \( \s* (?: "" )? , [\s"]* (?: \$\(strip \s+ )? \$[({] (\w+) [)}]
    | ifeq \s* \( \s* \$\(origin \s+ (\w+) \) \s* , \s* undefined
  ))re");
  return test.find(condition)[1];
}

/// A value with which the Makefile can be read, or nothing if only the user can know one.
std::string likely_value(const std::string& variable, const std::string& text) {
  const std::string use = R"(\$[({])" + variable + "[)}]";
  if (matches(text, "(sm|compute)_" + use)) {
    return "75";
  }
  if (const Match choice = search(text, R"(ifeq\s*\(\s*"?)" + use + R"("?\s*,\s*"?(\w+))")) {
    return choice[1];
  }
  // The first row that fits the variable's name holds.
  static const std::vector<std::pair<std::string_view, std::string_view>> values = {
      {"^NVCC$", "nvcc"},
      {"(?i)gencode", "-arch=sm_75"},
      {"(?i)(^|_|gpu|cuda)arch$", "sm_75"},
      {"(?i)(cuda|^nv|sdk).*(home|path|dir|root|prefix)$|sdk$|^cuda$", usual_toolkit},
      {"(?i)^(proj|top|src|source|base|root).*(home|path|dir|root)$", "$(CURDIR)"},
      {"(?i)(home|root|prefix|_dir|_path)$", "/usr"}};
  for (const auto& [name, value] : values) {
    if (matches(variable, name)) {
      return std::string(value);
    }
  }
  return "";
}

bool is_about_the_machine(const std::string& demand) {
  static const Pattern signs(R"re((?xi)
      cuda | nvcc | nvidia | \bgpu | toolkit | \bsdk | driver
    | not \s (?: be \s )? (?: found | installed )
    | (?: cannot | can't | could \s not | couldn't | unable \s to ) \s (?: find | locate | detect )
    | (?: unsupported | unknown ) \s (?: os | platform | system | host )
  )re");
  return signs.is_in(demand);
}

/// What takes the place of "$(error " in a line. Empty if the error must stand.
std::string way_past_error(const std::string& condition, const std::string& line,
                           const std::string& text) {
  const std::string variable = unset_variable(condition);
  const std::string value = variable.empty() ? "" : likely_value(variable, text);
  if (!value.empty()) {
    return fmt::format("$(eval export {0} := {1}){2}{0}={1})$(warning ", variable, value,
                       remark_in_makefile(Remark::assumed_variable));
  }
  // A variable that the Makefile sets itself is empty because a search of the machine failed.
  const bool is_users =
      !variable.empty() && !matches(text, "(?m)^\\s*" + variable + R"(\s*[:?!]?=)");
  if (!is_users && is_about_the_machine(condition + line)) {
    return remark_in_makefile(Remark::waived_demand);
  }
  return "";
}

std::string with_demands_met(const std::string& text) {
  if (!contains(text, "$(error")) {
    return text;
  }
  std::vector<std::string> lines = split(text, '\n');
  std::string condition;
  bool has_rules = false;
  for (std::string& line : lines) {
    if (matches(line, R"(^\s*(ifn?eq|ifn?def|else|endif)\b)")) {
      condition = line;
    } else if (const Match error = search(line, R"((?<!\$)\$\(error\s+)")) {
      if (const std::string way = way_past_error(condition, line, text); !way.empty()) {
        line = replace_all(line, error[0], way);
        // Make refuses a line that begins with a tab, where no rule has begun.
        line.erase(0, has_rules ? 0 : line.find_first_not_of('\t'));
      }
    } else if (matches(line, R"(^[^\s#=][^=]*:(?!:?=))")) {
      has_rules = true;
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

/// Whether make reads an indented line as an assignment, a rule or a call that gives no command.
bool is_indented_statement(const std::string& line) {
  static const Pattern statement(R"re((?x) ^\s* (?:
      (?: [^\s=:$] | \$\([^)]*\) | \$\{ )+ \s* [:+?!]* =
    | (?! echo\b ) (?: [^@"'=:$] | \$\([^)]*\) | \$\{ )+ :
    | (?: [-s]?include | export | unexport | override | undefine | vpath ) \b
    | \$[({] (?: info | warning | error | eval | call | foreach | if | shell | file ) \s
    | \$[({] \w+ [)}] \s* $
  ))re");
  return statement.is_in(line);
}

}  // namespace

std::string with_tabs_in_recipes(const std::string& text, const std::string& path) {
  if (contains(text, ".RECIPEPREFIX")) {
    return text;
  }
  enum class LineContext { outside, in_rule, in_mended_rule, in_define };
  LineContext context = LineContext::outside;
  Edits edits(text);
  // A backslash at a line's end joins the next line to it.
  for (const Match& match : pattern(R"((?m)^( *)(?:[^\\\n]++|\\[\s\S]?)++)").find_all(text)) {
    const std::string line = match[0];
    if (context == LineContext::in_define) {
      context = matches(line, R"(^\s*endef\b)") ? LineContext::outside : context;
    } else if (matches(line, R"(^(\t|\s*(#|$|(ifn?eq|ifn?def|else|endif)\b)))")) {
      continue;
    } else if (matches(line, R"(^ *(override +|export +)?define\s)")) {
      context = LineContext::in_define;
    } else if (line.starts_with(' ') &&
               (context == LineContext::in_mended_rule ||
                (context == LineContext::in_rule && !is_indented_statement(line)))) {
      edits.replace(match.view(1), "\t");
      context = LineContext::in_mended_rule;
    } else {
      const bool is_rule = matches(line, R"(^(?:\$\([^)]*\)|[^=:#])++:(?!:?=))");
      context = is_rule ? LineContext::in_rule : LineContext::outside;
    }
  }
  const std::string mended = edits.result();
  if (mended == text) {
    return text;
  }
  return fmt::format("{}\n\n{}{})\n", mended, remark_in_makefile(Remark::spaces_for_tabs),
                     pattern(R"([^\w ./+-])").replace(path, "?"));
}

std::string prepared_for_tracing(std::string text, const fs::path& toolkit) {
  text = with_traced_tools(with_demands_met(text), toolkit);
  return with_commands_run(with_sdk_makefiles(text, toolkit));
}

}  // namespace cuweld

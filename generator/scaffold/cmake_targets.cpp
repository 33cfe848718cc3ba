#include "scaffold/cmake_targets.hpp"

#include <fmt/format.h>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

fs::path TargetDefinition::folder() const {
  return file->path.ends_with("CMakeLists.txt") ? file->folder() : fs::path();
}

std::optional<fs::path> TargetDefinition::source_like(std::string_view expression) const {
  for (const CMakeArgument& argument : command->arguments) {
    if (!contains(argument.value, "$") && !contains(argument.value, "..") &&
        !argument.value.starts_with('/') && matches(argument.value, expression)) {
      return (folder() / argument.value).lexically_normal();
    }
  }
  return std::nullopt;
}

std::pair<std::string_view, std::string> TargetDefinition::end_of_sources() const {
  const CMakeArgument& last = command->arguments.back();
  const std::string_view line = file->line(last.line);
  const Match alone = search(line, R"(^([ \t]*)[^\s()]+[ \t]*(#[^\r]*)?(?=\r?$))");
  return alone ? std::pair(alone.view(0), file->saved.with_line_ends("\n" + alone[1]))
               : std::pair(last.text, std::string(" "));
}

std::vector<TargetDefinition> list_targets(const SourceTree& tree) {
  std::vector<TargetDefinition> targets;
  std::map<std::string, std::string> variables;
  for (const SourceFile& file : tree.files()) {
    for (const CMakeCommand& command : file.cmake.commands) {
      if (command.name == "project") {
        variables["PROJECT_NAME"] = command.value(0);
      } else if (command.name == "set" && command.arguments.size() == 2) {
        variables[std::string(command.value(0))] = command.value(1);
      }
      if (!is_listed(command.name, "add_executable add_library") || command.arguments.empty() ||
          command.has("ALIAS") || command.has("IMPORTED") || command.has("INTERFACE")) {
        continue;
      }
      std::string name(command.value(0));
      for (const auto& [variable, value] : variables) {
        name = replace_all(name, fmt::format("${{{}}}", variable), value);
      }
      if (!contains(name, "$")) {
        targets.push_back({name, &file, &command});
      }
    }
  }
  return targets;
}

}  // namespace cuweld

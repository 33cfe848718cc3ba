// Paths that led somewhere only on the author's machine, and searches that now find too much.

#include <fmt/format.h>

#include "adopt/cmake_passes.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

void move_authors_paths(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  for (std::size_t i = 0; i < command.arguments.size(); ++i) {
    const std::string path = command.value(i);
    if (!is_authors_path(path)) {
      continue;
    }
    const std::string ending = ending_in_tree(path, facts);
    const std::string last = to_lower(search(path, "([^/]+)/?$").view(1));
    if (!ending.empty() || facts.project_names.contains(last)) {
      command.arguments[i] = fmt::format("\"${{CMAKE_SOURCE_DIR}}/{}\"", ending);
      edits.note(command, fmt::format("{} is now the tree's own ./{}", path, ending));
    }
  }
}

bool lists_sources(const CMakeCommand& command) {
  if (const std::optional<Assignment> assignment = assignment_in(command)) {
    return matches(assignment->variable, "(?i)SRC|SOURCE|HEADER|HDR|FILES|INC");
  }
  return matches(command.name, "^(target_sources|(cuda_)?add_(executable|library))$");
}

/// CMake stops at a listed file that is not there, also if nothing would read it.
void unlist_absent_headers(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    const Match header = search(command.value(i), R"(^(?:[\w./-]+/)?([\w.-]+\.(?:h|hpp|cuh))$)");
    if (header && facts.tree->nearest_to(header.view(1)) == nullptr &&
        !facts.used_file_names.contains(to_lower(header.view(1))) &&
        !command.value(i).starts_with("..") && !command.value(i).starts_with('/')) {
      edits.note(command, header[0] + " is no longer listed, since the tree does not have it");
      command.remove_arguments(i, i + 1);
    }
  }
}

void note_absent_sources(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  for (const CMakeArgument& argument : command.old.arguments) {
    const Match source = search(argument.value, R"(^(?:\w[\w./-]*/)?([\w.-]+\.(?:c|cc|cpp|cu))$)");
    if (source && facts.tree->nearest_to(source.view(1)) == nullptr &&
        !facts.used_file_names.contains(to_lower(source.view(1)))) {
      edits.note(command, source[0] +
                              " is listed, and the tree does not have it; restore it, or take it "
                              "off the list");
    }
  }
}

/// The presets build below the top, and cuweld keeps its modules and the old files there.
void narrow_search_from_top(CommandEdit& command, const CMakeEdits& edits) {
  const std::string_view from_top = edits.file().folder().empty()
                                        ? R"(^(\./+|\$\{\w*(SOURCE_DIR|LIST_DIR|ROOT\w*)\}/+)?\*)"
                                        : R"(^\$\{(CMAKE|PROJECT)_SOURCE_DIR\}/+\*)";
  const auto starts_at_top = [&](const CMakeArgument& one) { return matches(one.value, from_top); };
  if (std::ranges::any_of(command.old.arguments, starts_at_top)) {
    command.lines_after.push_back(fmt::format(
        R"re(list(FILTER {} EXCLUDE REGEX "(^|/)(CMakeFiles|[.]cuweld|cmake/cuweld)/"))re",
        command.arguments[1]));
  }
}

}  // namespace

void convert_paths(CMakeEdits& edits, const CMakeFacts& facts) {
  for (CommandEdit& command : edits.commands()) {
    if (facts.on_linux(command.old) == OnLinux::never) {
      continue;
    }
    move_authors_paths(command, edits, facts);
    if (lists_sources(command.old) && edits.file().path.ends_with("CMakeLists.txt")) {
      unlist_absent_headers(command, edits, facts);
      note_absent_sources(command, edits, facts);
    }
    if (command.old.name == "file" && command.value(0) == "GLOB_RECURSE" &&
        command.arguments.size() > 2) {
      narrow_search_from_top(command, edits);
    }
  }
}

}  // namespace cuweld

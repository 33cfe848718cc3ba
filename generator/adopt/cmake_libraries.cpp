// The names of libraries.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/cmake_link_items.hpp"
#include "adopt/cmake_passes.hpp"
#include "adopt/cuda_settings.hpp"
#include "adopt/host_libraries.hpp"
#include "adopt/ported_build.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The item as one argument that suits both its old platform and Linux.
std::string item_for_each_platform(const std::string& item, const LinuxItem& other) {
  if (other.platform.empty()) {
    return other.name;
  }
  const std::string test = fmt::format("$<PLATFORM_ID:{}>", other.platform);
  const std::string text = other.name.empty()
                               ? fmt::format("$<{}:{}>", test, item)
                               : fmt::format("$<IF:{},{},{}>", test, item, other.name);
  return matches(text, R"([\s();#]|\$\{)") ? "\"" + text + "\"" : text;
}

void replace_foreign_item(CommandEdit& command, std::size_t index, CMakeEdits& edits,
                          const CMakeFacts& facts) {
  const std::string item = command.value(index);
  const std::optional<LinuxItem> other = linux_item_for(item, facts);
  if (other && facts.on_linux(command.old) != OnLinux::never) {
    command.arguments[index] = item_for_each_platform(item, *other);
    edits.note(command, fmt::format("in place of {}, Linux links {}", item,
                                    other->name.empty() ? "nothing" : other->name));
  }
}

void convert_link_item(CommandEdit& command, std::size_t index, CMakeEdits& edits,
                       const CMakeFacts& facts) {
  const std::string item = command.value(index);
  const std::string name = replace_all(bare_library_name(item), "CUDA::", "");
  if (item.empty() || facts.own_targets.contains(name)) {
    return;
  }
  std::optional<std::string> items = link_items_for(name);
  if (is_library_of_old_sdk(name)) {
    items = "";
  }
  if (items == "") {
    edits.note(command, fmt::format("{} is no longer linked, since CUDA no longer has it", name));
  }
  // A project that names CUDA's targets has chosen among them, unless FindCUDA chose too.
  const bool is_chosen =
      item.starts_with("CUDA::") && !facts.had_find_cuda() && name != "nvToolsExt";
  if (items && !is_chosen && (items->empty() || !contains(item, "/"))) {
    command.arguments[index] = *items;
  } else {
    replace_foreign_item(command, index, edits, facts);
  }
}

/// A variable may reach a link and also serve as a name, so a plain word in it is left alone.
bool is_list_of_libraries(const CommandEdit& command, const Assignment& assignment,
                          const CMakeFacts& facts) {
  return facts.link_variables.contains(assignment.variable) &&
         (matches(assignment.variable, "(?i)LIB|LINK|DEP") ||
          matches(command.joined(assignment.first_value), R"(\.(lib|so|a|dylib)\b|^"?-l)"));
}

/// One argument may hold a list, as "a.lib;b.lib" does. It is parted only if an item changes.
void convert_link_list(CommandEdit& command, std::size_t index, CMakeEdits& edits,
                       const CMakeFacts& facts) {
  const std::string list = command.value(index);
  if (!contains(list, ";") || matches(list, R"(\$<|\\;)") || command.old.name == "string" ||
      command.arguments[index].starts_with('[')) {
    convert_link_item(command, index, edits, facts);
    return;
  }
  const std::string whole = command.arguments[index];
  std::vector<std::string> items;
  bool has_changed = false;
  for (const std::string& item : split(list, ';')) {
    const std::string written = whole.starts_with('"') ? "\"" + item + "\"" : item;
    command.arguments[index] = written;
    convert_link_item(command, index, edits, facts);
    has_changed = has_changed || command.arguments[index] != written;
    if (!item.empty() && !command.arguments[index].empty()) {
      items.push_back(command.arguments[index]);
    }
  }
  command.arguments[index] = has_changed ? fmt::format("{}", fmt::join(items, " ")) : whole;
}

void convert_link_items(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  std::size_t first = 0;
  std::size_t end = command.arguments.size();
  const std::optional<Assignment> assignment = assignment_in(command.old);
  if (assignment && (matches(assignment->variable, "(?i)LIB(S|RARIES)$") ||
                     is_list_of_libraries(command, *assignment, facts))) {
    first = assignment->first_value;
    end = assignment->end;
  } else if (command.old.name == "target_link_libraries") {
    first = 1;
  } else if (command.old.name != "link_libraries") {
    return;
  }
  for (std::size_t i = first; i < end; ++i) {
    convert_link_list(command, i, edits, facts);
    if (command.arguments[i].empty() && i > first &&
        is_any_of(command.value(i - 1), {"debug", "optimized", "general"})) {
      command.remove_arguments(i - 1, i);
    }
  }
  const std::string left = command.joined(first);
  if (!assignment && end > first && is_any_of(left, {"", "PUBLIC", "PRIVATE", "INTERFACE"})) {
    command.remove();
  }
}

/// These flags come before the objects, where today's linkers pass over a library.
void link_libraries_of_flags(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  const std::optional<Assignment> assignment = assignment_in(command.old);
  const bool gives_flags =
      command.old.name == "add_link_options" ||
      (assignment && matches(assignment->variable, "^CMAKE_(C|CXX|EXE_LINKER)_FLAGS$"));
  if (!gives_flags || facts.on_linux(command.old) == OnLinux::never) {
    return;
  }
  std::vector<std::string> items;
  for (const Match& flag :
       pattern(R"re([\s";(]-l([\w+.-]+)(?=[\s";)]))re").find_all(command.old.text)) {
    const std::string name = flag[1];
    const bool is_linked_anyway =
        is_part_of_libc(name) || is_any_of(name, {"pthread", "stdc++", "gomp", "ineinfo"});
    if (!is_linked_anyway && !facts.linked_names.contains(name)) {
      add_once(items, link_items_for(name).value_or("-l" + name));
    }
  }
  if (!items.empty()) {
    command.lines_after.push_back(fmt::format("link_libraries({})", fmt::join(items, " ")));
    edits.note(command, "these libraries now follow the objects too, as today's linkers need");
  }
}

bool has_link_keyword(const CMakeCommand& command) {
  return command.has("PUBLIC") || command.has("PRIVATE") || command.has("INTERFACE");
}

/// Old CMake let one target have both forms of target_link_libraries.
void unify_link_forms(std::vector<CommandEdit>& commands) {
  std::set<std::string_view> with_keywords;
  for (const CommandEdit& command : commands) {
    if (command.old.name == "target_link_libraries" && has_link_keyword(command.old)) {
      with_keywords.insert(command.old.value(0));
    }
  }
  for (CommandEdit& command : commands) {
    if (command.old.name == "target_link_libraries" && !has_link_keyword(command.old) &&
        with_keywords.contains(command.old.value(0)) &&
        !matches(command.old.value(1), "^LINK_|KEYWORD")) {
      command.arguments[0] += " PUBLIC";
    }
  }
}

}  // namespace

void convert_libraries(CMakeEdits& edits, const CMakeFacts& facts) {
  for (CommandEdit& command : edits.commands()) {
    for (std::string& argument : command.arguments) {
      // This was the name of the old SDK's copy.
      if (is_any_of(argument, {"GLEW_x86_64", "-lGLEW_x86_64", "\"GLEW_x86_64\""})) {
        argument = "GLEW";
      }
    }
    if (!command.replacement) {
      convert_link_items(command, edits, facts);
      link_libraries_of_flags(command, edits, facts);
    }
  }
  if (facts.is_old) {
    unify_link_forms(edits.commands());
  }
}

}  // namespace cuweld

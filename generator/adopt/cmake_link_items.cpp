#include "adopt/cmake_link_items.hpp"

#include "adopt/cmake_edits.hpp"
#include "adopt/cuda_settings.hpp"
#include "adopt/host_libraries.hpp"
#include "adopt/link_names.hpp"
#include "cuda/libraries.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Empty if it is not known.
std::string linux_name_for(const std::string& name) {
  if (const std::optional<std::string> items = link_items_for(name)) {
    return *items;
  }
  for (const HostLibrary& library : host_libraries()) {
    // A library that has a folder of its own must come from its package.
    if (is_windows_name_of(library, name) && library.title != "OpenCV") {
      const std::vector<std::string> names = names_to_link(library);
      return has_item(names, name) ? name : names.front();
    }
  }
  return {};
}

/// A path to a library of Linux's kind, which cannot be linked on this machine.
bool is_unusable_library_file(const std::string& item, const CMakeFacts& facts) {
  const std::string name = fs::path(item).filename().generic_string();
  if (!matches(item, R"(/lib[\w+.-]+\.(a|so[.\d]*)$)") || facts.bundled.usable.contains(name)) {
    return false;
  }
  std::error_code unreadable;
  if (item.starts_with('/') && !contains(item, "$")) {
    return !on_windows && !fs::exists(item, unreadable);
  }
  return facts.bundled.foreign.contains(name);
}

bool is_bundled(const std::string& name, const CMakeFacts& facts) {
  return facts.bundled.usable.contains("lib" + name + ".a") ||
         facts.bundled.usable.contains("lib" + name + ".so");
}

/// The values that each variable may have on Linux.
using LinuxValues = std::multimap<std::string, std::string>;

void add_values(const CMakeCommand& command, LinuxValues& values) {
  const auto add = [&](const std::string& variable, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      values.emplace(variable, command.value(i));
    }
  };
  const std::string first(command.value(0));
  const std::size_t count = command.arguments.size();
  if (const std::optional<Assignment> assignment = assignment_in(command)) {
    add(assignment->variable, assignment->first_value, assignment->end);
  } else if (is_any_of(command.name, {"find_library", "foreach"})) {
    add(first, 1, command.name == "foreach" ? count : end_of_library_names(command));
  } else if (command.name.starts_with("pkg_")) {
    for (const char* const ending :
         {"_LIBRARIES", "_STATIC_LIBRARIES", "_LINK_LIBRARIES", "_LDFLAGS", "_STATIC_LDFLAGS"}) {
      add(first + ending, 1, count);
    }
  } else if (matches(command.name, "link_libraries$") ||
             matches(command.text, R"(^\w+\s*\([^)]*\s(INTERFACE_)?LINK_LIBRARIES\s)")) {
    // The nameless variable stands for the link itself.
    add("", command.name == "link_libraries" ? 0 : 1, count);
  }
}

void add_linked_names(const std::string& value, CMakeFacts& facts) {
  for (const Match& word : pattern(R"(-framework\s+\w+|[^\s;]+)").find_all(value)) {
    const std::optional<LinuxItem> other = linux_item_for(word[0], facts);
    facts.linked_names.insert(other ? other->name : bare_library_name(word[0]));
  }
}

}  // namespace

std::string bare_library_name(const std::string& item) {
  if (item.starts_with("-l")) {
    return item.substr(2);
  }
  if (const Match for_apple = search(item, R"(lib([\w+-]+)[.\d]*\.dylib$)")) {
    return for_apple[1];
  }
  const std::string_view name = link_name_of_file(item);
  return name.empty() ? item : std::string(name);
}

std::optional<LinuxItem> linux_item_for(const std::string& item, const CMakeFacts& facts) {
  const std::string name = bare_library_name(item);
  if (facts.own_targets.contains(item) || matches(item, R"(\$<|[;,>])")) {
    return std::nullopt;
  }
  if (matches(item, R"(^-framework\s|\.(framework|dylib)$)")) {
    return LinuxItem{linux_name_for(name), "Darwin"};
  }
  // These are not the names that Linux's packages give those libraries.
  const bool is_misnamed = matches(item, "^(-l)?(glfw3|glew|GLUT)$") && !is_bundled(name, facts);
  if (is_name_for_windows(item) || is_misnamed) {
    return LinuxItem{linux_name_for(name), "Windows"};
  }
  const std::optional<std::string> successor = successor_of_link_name(name);
  if (is_unusable_library_file(item, facts)) {
    return LinuxItem{link_items_for(name).value_or(successor.value_or(packaged_link_name(name)))};
  }
  if (successor && !contains(item, "/") && !is_bundled(name, facts)) {
    return LinuxItem{*successor};
  }
  return std::nullopt;
}

std::size_t end_of_library_names(const CMakeCommand& command) {
  if (command.value(1) != "NAMES") {
    return std::min<std::size_t>(2, command.arguments.size());
  }
  std::size_t end = 2;
  while (
      end < command.arguments.size() &&
      !matches(command.value(end), R"(^(HINTS|PATHS?|PATH_\w+|DOC|REQUIRED|NO_\w+|NAMES_\w+)$)")) {
    ++end;
  }
  return end;
}

void survey_links(CMakeFacts& facts) {
  LinuxValues values;
  for (const CMakeCommand* const command : facts.commands_on_linux()) {
    add_values(*command, values);
  }
  std::vector<std::string> pending = {""};
  while (!pending.empty()) {
    const auto [first, end] = values.equal_range(pending.back());
    pending.pop_back();
    for (auto value = first; value != end; ++value) {
      add_linked_names(value->second, facts);
      // A variable that is only the start of a path holds a folder, and no libraries.
      for (const Match& use : pattern(R"(\$\{([\w.-]+)\}(?![/\w.]))").find_all(value->second)) {
        if (facts.link_variables.insert(use[1]).second) {
          pending.push_back(use[1]);
        }
      }
    }
  }
}

}  // namespace cuweld

// Searches for packages and libraries that cannot succeed on today's Linux.

#include <fmt/format.h>

#include <array>

#include "adopt/cmake_link_items.hpp"
#include "adopt/cmake_passes.hpp"
#include "adopt/cuda_settings.hpp"
#include "adopt/host_libraries.hpp"
#include "adopt/link_names.hpp"
#include "build/cmake/packages.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// What stands for the result of a search that no longer finds anything, if it is one.
std::string stand_in_for_search(const CMakeCommand& command) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    const std::string name(command.value(i));
    if (command.name == "find_path" &&
        matches(name,
                R"((^|/)(cutil\w*|helper_(cuda|functions|math|timer)|shrUtils|nvToolsExt)\.h$)")) {
      return "${CUDAToolkit_BIN_DIR}/../include";
    }
    if (command.name == "find_library" && (is_library_of_old_sdk(bare_library_name(name)) ||
                                           name == "nvToolsExt" || link_items_for(name) == "")) {
      return "CUDA::toolkit";
    }
  }
  return {};
}

void remove_required(CommandEdit& command) {
  const std::size_t required = command.index_of("REQUIRED");
  command.remove_arguments(required, required + 1);
}

/// Components may follow REQUIRED with no keyword of their own, so it cannot simply go.
void make_quiet(CommandEdit& command) {
  const std::size_t required = command.index_of("REQUIRED");
  if (required < command.arguments.size()) {
    const bool has_components = !matches(command.value(required + 1), "^[A-Z_]*$");
    command.arguments[required] = has_components ? "QUIET COMPONENTS" : "QUIET";
  }
}

void give_fallback(CommandEdit& command, const std::string& value) {
  const std::string variable = command.value(0);
  remove_required(command);
  command.lines_after = {fmt::format("if(NOT {})", variable),
                         fmt::format("  set({} \"{}\")", variable, value), "endif()"};
}

/// `--fix` replaces these headers and libraries in the sources, so the build must not stop for
/// them.
void make_search_optional(CommandEdit& command, CMakeEdits& edits) {
  const bool is_sdk_package = command.old.name == "find_package" &&
                              matches(command.value(0), "(?i)^(CUDA_?(SDK|Samples)|CUTIL)$");
  const std::string stand_in = stand_in_for_search(command.old);
  if (is_sdk_package) {
    remove_required(command);
  } else if (!stand_in.empty()) {
    give_fallback(command, stand_in);
  } else {
    return;
  }
  edits.note(command, "CUDA no longer has what this looks for, so the build goes on without it");
}

/// For a search that knows a library only by the names that it has on other platforms.
void add_linux_fallback(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  std::optional<std::string> fallback;
  for (std::size_t i = 1; i < end_of_library_names(command.old); ++i) {
    const std::string name = command.value(i);
    if (const std::optional<LinuxItem> other = linux_item_for(name, facts)) {
      fallback = other->name;
    } else if (matches(name, "^(Cocoa|Carbon|IOKit|AppKit|Core[A-Z][a-z]+|Foundation)$")) {
      fallback = "";
    } else if (name != "NAMES") {
      return;
    }
  }
  if (fallback && facts.link_variables.contains(command.value(0))) {
    give_fallback(command, *fallback);
    edits.note(command, fmt::format("Linux has no library of this name, and links {} instead",
                                    fallback->empty() ? "nothing" : *fallback));
  }
}

/// Names that only a module on the author's machine knew, each with today's.
constexpr std::array renamed_packages = std::to_array<std::array<std::string_view, 2>>({
    {"assimp", "assimp"},
    {"glm", "glm"},
    {"glfw", "glfw3"},
    {"eigen", "Eigen3"},
    {"freeglut", "GLUT"},
});

void rename_package(CommandEdit& command, CMakeEdits& edits) {
  const std::string name = command.value(0);
  for (const auto& [old_name, new_name] : renamed_packages) {
    if (to_lower(name) == old_name && name != new_name) {
      command.arguments[0] = new_name;
      command.lines_after.push_back(fmt::format("set({}_FOUND ${{{}_FOUND}})", name, new_name));
      edits.note(command, fmt::format("the package {} is now called {}", name, new_name));
    }
  }
}

/// `prefix` makes a component's name that of its library.
void remove_former_components(CommandEdit& command, const std::string& prefix, CMakeEdits& edits) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    const std::string name = command.value(i);
    if (successor_of_link_name(name.starts_with(prefix) ? name : prefix + name) == "") {
      edits.note(command, fmt::format("{} no longer has the part {}", command.value(0), name));
      command.remove_arguments(i, i + 1);
    }
  }
}

/// The author had a module for this library that neither the tree nor CMake has. Its results are
/// what the project reads, so they get values.
void stand_in_for_module(CommandEdit& command, const HostLibrary& library, CMakeEdits& edits,
                         const CMakeFacts& facts) {
  const std::string name = command.value(0);
  std::vector<std::string> lines;
  for (const std::string& variable : facts.link_variables) {
    const bool is_result =
        matches(variable, fmt::format(R"((?i)^\Q{}\E_LIB(S|RARY|RARIES)$)", name));
    if (is_result && !facts.assignments.contains(variable)) {
      lines.insert(
          lines.end(),
          {fmt::format("if(UNIX AND NOT {})", variable),
           fmt::format("  set({} {})", variable, fmt::join(names_to_link(library), " ")),
           fmt::format("  set({}_FOUND TRUE)", variable.substr(0, name.size())), "endif()"});
    }
  }
  if (!lines.empty()) {
    make_quiet(command);
    command.lines_after.insert(command.lines_after.end(), lines.begin(), lines.end());
    edits.note(command, fmt::format("where no module finds {}, it is now linked by name", name));
  }
}

/// Thrust and CUB come with the toolkit, and their packages are needed only for their targets.
bool is_needless_cccl_search(const std::string& name, const CMakeFacts& facts) {
  return matches(name, "(?i)^(thrust|cub)$") &&
         std::ranges::none_of(facts.commands_on_linux(), [](const CMakeCommand* command) {
           return matches(command->text, "thrust_create_target|Thrust::|CUB::");
         });
}

void convert_opencv_search(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  remove_former_components(command, "opencv_", edits);
  if (matches(command.value(1), R"(^[23](\.|$))") && command.old.has("REQUIRED")) {
    edits.note(command, fmt::format("OpenCV {} is no longer the only version that the build takes",
                                    command.value(1)));
    command.remove_arguments(1, command.value(2) == "EXACT" ? 3 : 2);
  }
  // Until its version 4, its headers were found with no flag, or its package added their folder.
  if (facts.is_old && !contains(edits.file().text(), "OpenCV_INCLUDE_DIR")) {
    command.lines_after.emplace_back("include_directories(SYSTEM ${OpenCV_INCLUDE_DIRS})");
    edits.note(command, "OpenCV's include folder is now given to every target, as its package did");
  }
}

/// CMake's module for GLEW no longer sets the variable in the singular.
void restore_glew_variable(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  if (facts.link_variables.contains("GLEW_LIBRARY")) {
    command.lines_after.insert(
        command.lines_after.end(),
        {"if(NOT GLEW_LIBRARY)", "  set(GLEW_LIBRARY ${GLEW_LIBRARIES})", "endif()"});
    edits.note(command, "CMake no longer sets GLEW_LIBRARY, so the project now does");
  }
}

/// Whether this machine may lack the package, and no source includes a header of it.
bool is_unused_package(const std::string& name, const CMakeFacts& facts) {
  const std::string lower = to_lower(name);
  const std::span<const HostLibrary> libraries = host_libraries();
  const auto library = std::ranges::find_if(libraries, [&](const HostLibrary& one) {
    return to_lower(split(one.package, ' ')[0]) == lower;
  });
  const bool is_known = library != libraries.end();
  if (is_known ? library->installed_header.empty() || is_header_installed(library->installed_header)
               : is_plain_package(name)) {
    return false;
  }
  // The variables of a package that was not found are empty, which these commands accept.
  const auto depends_on_it = [&](const CMakeCommand* command) {
    const bool takes_empty = is_known && matches(command->name, "_(directories|libraries)$") &&
                             !contains(command->text, name + "::");
    return command->name != "find_package" && !takes_empty &&
           contains(to_lower(command->text), lower);
  };
  const auto is_its_header = [&](const std::string& header) {
    return contains(to_lower(header), lower) ||
           (is_known && host_library_with_header(header) == &*library);
  };
  return std::ranges::none_of(facts.commands_on_linux(), depends_on_it) &&
         std::ranges::none_of(facts.included_names, is_its_header);
}

void convert_package_search(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  const std::string name = command.value(0);
  if (name == "OpenCV") {
    convert_opencv_search(command, edits, facts);
  } else if (name == "Boost") {
    remove_former_components(command, "boost_", edits);
  }
  if (facts.own_find_modules.contains(to_lower(name)) || matches(name, R"((?i)^cuda|\$)")) {
    return;
  }
  rename_package(command, edits);
  if (name == "GLEW") {
    restore_glew_variable(command, edits, facts);
  }
  if (command.old.has("REQUIRED") && is_unused_package(command.value(0), facts)) {
    make_quiet(command);
    edits.note(command, name + " is no longer required, since no source includes its headers");
  } else if (is_needless_cccl_search(name, facts)) {
    make_quiet(command);
  } else if (const HostLibrary* const library = library_without_module(name);
             library != nullptr && command.old.has("REQUIRED")) {
    stand_in_for_module(command, *library, edits, facts);
  }
}

void rename_pkg_config_modules(CommandEdit& command, CMakeEdits& edits) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    if (matches(command.value(i), "^opencv($|>)") && !command.old.has("opencv4")) {
      command.arguments[i] = "opencv4";
      edits.note(command, "pkg-config now knows OpenCV as opencv4");
    }
  }
}

}  // namespace

void convert_searches(CMakeEdits& edits, const CMakeFacts& facts) {
  for (CommandEdit& command : edits.commands()) {
    if (command.replacement || command.arguments.empty()) {
      continue;
    }
    make_search_optional(command, edits);
    if (facts.on_linux(command.old) == OnLinux::never) {
      continue;
    }
    if (command.old.name == "find_package" && !matches(command.value(0), "(?i)^cutil$")) {
      convert_package_search(command, edits, facts);
    } else if (command.old.name == "find_library" && command.lines_after.empty()) {
      add_linux_fallback(command, edits, facts);
    } else if (command.old.name.starts_with("pkg_")) {
      rename_pkg_config_modules(command, edits);
    }
  }
}

}  // namespace cuweld

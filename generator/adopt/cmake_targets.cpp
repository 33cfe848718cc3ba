// Targets, rules and subfolders that old CMake or its Makefiles let pass, and today's refuse.

#include <fmt/format.h>

#include <array>

#include "adopt/cmake_passes.hpp"
#include "adopt/cuda_settings.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether the argument stands where the command takes the name of a target.
bool is_place_of_target(const CommandEdit& command, std::size_t index) {
  const std::string& name = command.old.name;
  if (name == "add_dependencies") {
    return true;
  }
  if (index == 0) {
    return matches(name, R"((?x) ^ ( (cuda_)? add_ (executable|library) | add_custom_target
                                   | target_\w+ | set_target_properties | cuda_add_\w+_to_target ) $)");
  }
  const bool is_program_of_test = name == "add_test" && index == 1 && command.value(0) != "NAME";
  return is_program_of_test ||
         is_any_of(command.value(index - 1), {"TARGET", "TARGETS", "DEPENDS"}) ||
         (name == "add_test" && command.value(index - 1) == "COMMAND");
}

void rename_reserved_targets(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  for (const std::string& name : facts.reserved_targets) {
    const std::string new_name = name + "_target";
    for (std::size_t i = 0; i < command.arguments.size(); ++i) {
      std::string& argument = command.arguments[i];
      if (command.value(i) != name || !is_place_of_target(command, i)) {
        argument = replace_all(argument, fmt::format("$<TARGET_FILE:{}>", name),
                               fmt::format("$<TARGET_FILE:{}>", new_name));
        continue;
      }
      argument = new_name;
      if (makes_target(command.old) && i == 0) {
        edits.note(command, fmt::format("CMake now keeps the name {} for itself, so this is {}",
                                        name, new_name));
      }
    }
  }
}

/// Old CMake passed over a dependency on a file, or on a target that does not exist.
void remove_absent_dependencies(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    const std::string name(command.old.value(i));
    const bool may_be_target = facts.own_targets.contains(name) ||
                               facts.named_targets.contains(name) ||
                               matches(name, R"(\$|::|_(generate_messages|gencfg|gencpp))");
    if (!may_be_target) {
      edits.note(command, name + " is no target, so nothing depends on it any longer");
      command.remove_arguments(i, i + 1);
    }
  }
  if (command.joined(1).empty()) {
    command.remove();
  }
}

void remove_link_to_itself(CommandEdit& command) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    if (command.value(i) == command.value(0) && !command.old.has("debug") &&
        !command.old.has("optimized")) {
      command.remove_arguments(i, i + 1);
    }
  }
}

/// make expands a pattern among a rule's inputs, and Ninja does not.
void expand_patterns_of_rule(CommandEdit& command) {
  for (std::size_t i = command.index_of("DEPENDS") + 1; i < command.arguments.size(); ++i) {
    if (matches(command.value(i), "^[A-Z_]+$")) {
      return;
    }
    if (contains(command.value(i), "*")) {
      const std::string variable = fmt::format("inputs_{}_{}", command.old.line, i);
      command.lines_before.push_back(
          fmt::format("file(GLOB {} {})", variable, command.arguments[i]));
      command.arguments[i] = "${" + variable + "}";
    }
  }
}

struct InstalledSubproject {
  /// A pattern for the name of its folder, which may be anywhere in the path.
  std::string_view folders;
  /// The command that gives its targets from an installation.
  std::string_view search;
  /// A command after it, for a target that only its own build has.
  std::string_view addition = {};
};

constexpr std::array installed_subprojects = std::to_array<InstalledSubproject>({
    {"glfw3?", "find_package(glfw3 REQUIRED GLOBAL)"},
    {"glew", "find_package(GLEW REQUIRED GLOBAL)"},
    {"freeglut", "find_package(GLUT REQUIRED GLOBAL)"},
    {"glm", "find_package(glm REQUIRED GLOBAL)", "add_library(glm ALIAS glm::glm)"},
    {"googletest|gtest", "find_package(GTest REQUIRED GLOBAL)"},
    {"(google.?)?benchmark", "find_package(benchmark REQUIRED GLOBAL)"},
    {"fmt", "find_package(fmt REQUIRED GLOBAL)"},
    {"spdlog", "find_package(spdlog REQUIRED GLOBAL)"},
    {"assimp", "find_package(assimp REQUIRED GLOBAL)"},
    {"yaml-cpp", "find_package(yaml-cpp REQUIRED GLOBAL)"},
    {"eigen3?", "find_package(Eigen3 REQUIRED GLOBAL)"},
    {"(nlohmann.)?json", "find_package(nlohmann_json REQUIRED GLOBAL)"},
    {"cxxopts", "find_package(cxxopts REQUIRED GLOBAL)"},
    {"catch2", "find_package(Catch2 REQUIRED GLOBAL)"},
    {"sfml", "find_package(SFML REQUIRED GLOBAL COMPONENTS graphics window system)"},
    {"sdl2?", "find_package(SDL2 REQUIRED GLOBAL)"},
});

/// A download of a repository has none of its submodules.
void allow_for_absent_subproject(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  const std::string written = command.value(0);
  const Match path = search(written, R"(^(\$\{\w+_(?:SOURCE|LIST)_DIR\}/)?(\w[\w./-]*)$)");
  const auto has_lists = [&](const fs::path& folder) {
    return is_present(facts.tree->root() / folder / path[2] / "CMakeLists.txt");
  };
  if (!path || has_lists(edits.file().folder()) || has_lists("") || facts.fetches_packages) {
    return;
  }
  const auto* const row =
      std::ranges::find_if(installed_subprojects, [&](const InstalledSubproject& one) {
        return matches(path.view(2), fmt::format(R"((?i)(^|/)({})(-[\d.]+)?(/|$))", one.folders));
      });
  if (row != installed_subprojects.end()) {
    const std::string start = path[1].empty() ? "${CMAKE_CURRENT_SOURCE_DIR}/" : path[1];
    command.put_under_test(fmt::format("EXISTS \"{}{}/CMakeLists.txt\"", start, path[2]),
                           std::string(row->search));
    if (!row->addition.empty()) {
      command.lines_after.insert(command.lines_after.end() - 1, fmt::format("  {}", row->addition));
    }
    edits.note(command, fmt::format("while {} is empty, the installed package is used", path[2]));
  } else if (facts.on_linux(command.old) == OnLinux::always) {
    edits.note(command, path[2] +
                            " has no CMakeLists.txt; if it is a submodule, run git submodule "
                            "update --init, and otherwise take this line out");
  }
}

void convert_target_command(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  const std::string& name = command.old.name;
  if (name == "add_dependencies" && facts.is_old && !facts.fetches_packages) {
    remove_absent_dependencies(command, edits, facts);
  } else if (name == "target_link_libraries") {
    remove_link_to_itself(command);
  } else if (name.starts_with("add_custom_")) {
    expand_patterns_of_rule(command);
  } else if (name == "add_subdirectory" && facts.on_linux(command.old) != OnLinux::never) {
    allow_for_absent_subproject(command, edits, facts);
  } else if (name == "add_library" && command.value(0).starts_with("CUDA::")) {
    // The modules have made the toolkit's targets already.
    command.put_under_test("NOT TARGET " + command.arguments[0], "");
  }
}

}  // namespace

void convert_targets(CMakeEdits& edits, const CMakeFacts& facts) {
  for (CommandEdit& command : edits.commands()) {
    if (!command.replacement) {
      rename_reserved_targets(command, edits, facts);
      convert_target_command(command, edits, facts);
    }
  }
}

}  // namespace cuweld

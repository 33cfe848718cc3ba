// Changes a CMake project in place: runs the passes over its files, and enables CUDA through
// cuweld.

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "adopt/cmake_needs.hpp"
#include "adopt/cmake_passes.hpp"
#include "adopt/cmake_subprojects.hpp"
#include "adopt/cuda_settings.hpp"
#include "adopt/ported_build.hpp"
#include "build/note_summary.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view least_cmake = "cmake_minimum_required(VERSION 3.10)";

std::vector<std::string> enabling_lines(const CMakeFacts& facts, bool needs_standard) {
  std::vector<std::string> lines;
  if (facts.has_special_architecture && !facts.compiles_with_find_cuda &&
      !facts.assignments.contains("CMAKE_CUDA_ARCHITECTURES")) {
    lines = {"# This project's own flags and properties choose the architectures.",
             "set(CMAKE_CUDA_ARCHITECTURES OFF)"};
  }
  lines.emplace_back("include(cmake/cuweld/Cuweld.cmake)");
  lines.push_back(fmt::format("cuweld_enable_cuda({})", facts.is_optional ? "OPTIONAL" : ""));
  if (needs_standard) {
    lines.push_back(fmt::format("set(CMAKE_CUDA_STANDARD {})", facts.least_for_kernels.number));
  }
  if (facts.compiles_with_find_cuda && !facts.loads_find_cuda) {
    const std::vector<std::string> definitions = definitions_of(facts.kept_variables);
    lines.insert(lines.end(), definitions.begin(), definitions.end());
  }
  return lines;
}

/// The command after which CUDA is to be enabled, in a file that has project().
CommandEdit& place_to_enable(std::vector<CommandEdit>& commands,
                             std::vector<CommandEdit>::iterator project, const CMakeFacts& facts) {
  // The architectures that stay may be chosen between project() and enable_language().
  const auto enabling = std::find_if(project, commands.end(), [](const CommandEdit& one) {
    return one.old.depth == 0 && enables_cuda_language(one.old);
  });
  if (facts.has_special_architecture && enabling != commands.end()) {
    return *enabling;
  }
  // Where project() stands in an if(), the lines go after the whole block.
  return *std::find_if(project, commands.end() - 1, [](const CommandEdit& one) {
    return one.old.depth == 0 && one.old.name != "if";
  });
}

void enable_cuda(CMakeEdits& top, std::vector<std::string> lines, const std::string& name,
                 const CMakeFacts& facts) {
  std::vector<CommandEdit>& commands = top.commands();
  const auto name_of = [](const CommandEdit& command) { return command.old.name; };
  const auto minimum = std::ranges::find(commands, "cmake_minimum_required", name_of);
  const auto project = std::ranges::find(commands, "project", name_of);
  if (minimum == commands.end()) {
    top.add_first_line(std::string(least_cmake));
  }
  // FindCUDA could be loaded and used before project(), and the modules cannot.
  const bool is_late = std::any_of(commands.begin(), project,
                                   [](const CommandEdit& one) { return loads_find_cuda(one.old); });
  if (project != commands.end() && !is_late) {
    place_to_enable(commands, project, facts).lines_after = lines;
    return;
  }
  if (project != commands.end() && !contains(project->text(), "$")) {
    lines.insert(lines.begin(), project->text());
    project->remove();
  } else {
    lines.insert(lines.begin(), fmt::format("project({})", name));
  }
  const auto loading = std::ranges::find_if(
      commands, [](const CommandEdit& one) { return loads_find_cuda(one.old); });
  if (project != commands.end() && loading->old.depth == 0) {
    loading->lines_after.insert(loading->lines_after.begin(), lines.begin(), lines.end());
  } else if (minimum != commands.end()) {
    minimum->lines_after = lines;
  } else {
    top.add_first_line(fmt::format("{}\n", fmt::join(lines, "\n")));
  }
}

std::string new_top_lists(const std::vector<std::string>& lines, const std::string& name,
                          const CMakeFacts& facts) {
  std::string text =
      fmt::format("{}\nproject({})\n\n{}\n\n", least_cmake, name, fmt::join(lines, "\n"));
  for (const SourceFile* const project : facts.subprojects) {
    text += fmt::format("add_subdirectory({})\n", cmake_quoted(project->folder().generic_string()));
  }
  return text;
}

/// A project that a new top CMakeLists.txt adds has taken its own folders and name for the top's.
void move_below_new_top(CMakeEdits& edits, const SourceFile& project) {
  std::string folder = "/";
  for (const char letter : project.folder().generic_string()) {
    folder.append(contains(" \t\\\"$#();", std::string_view(&letter, 1)) ? "\\" : "") += letter;
  }
  for (CommandEdit& command : edits.commands()) {
    for (std::string& argument : command.arguments) {
      for (const char* const top :
           {"${CMAKE_SOURCE_DIR}", "${CMAKE_HOME_DIRECTORY}", "${CMAKE_BINARY_DIR}"}) {
        argument = replace_all(argument, top, fmt::format("{}{}", top, folder));
      }
      argument = replace_all(argument, "${CMAKE_PROJECT_NAME}", "${PROJECT_NAME}");
    }
  }
}

/// Gives what raise_standards gives.
bool run_passes(CMakeEdits& edits, const CMakeFacts& facts) {
  for (const SourceFile* const project : facts.subprojects) {
    if (edits.file().path.starts_with(folder_prefix_of(*project))) {
      move_below_new_top(edits, *project);
    }
  }
  respell_names(edits, facts);
  convert_paths(edits, facts);
  convert_setup(edits, facts);
  convert_variables(edits, facts);
  convert_libraries(edits, facts);
  convert_searches(edits, facts);
  const bool has_left_old_standard = raise_standards(edits, facts);
  convert_flags(edits, facts);
  convert_targets(edits, facts);
  convert_find_cuda_commands(edits, facts);
  if (facts.compiles_with_find_cuda) {
    note_differences_from_find_cuda(edits, facts);
  }
  guard_other_platforms(edits, facts);
  return has_left_old_standard;
}

bool mentions_cuda(const SourceFile& file) { return matches(file.text(), "(?i)cuda"); }

void note_what_is_not_converted(const CMakeFacts& facts, PortedBuild& build) {
  for (const SourceFile* const project : facts.separate_projects) {
    if (mentions_cuda(*project)) {
      build.notes.push_back(
          project->path +
          " was left as it is: it is a project of its own; run cuweld adopt on its folder");
    }
  }
  if (facts.compiles_with_find_cuda && !facts.skipped_sources.empty()) {
    build.notes.push_back(fmt::format(
        "the old build skipped .cu files in targets that were not FindCUDA's, and this one "
        "compiles them: {}",
        fmt::join(facts.skipped_sources, ", ")));
  }
}

/// A project with many folders has the same line in each. The notes that name no line stay apart.
std::vector<std::string> summed_up(const std::vector<std::string>& notes) {
  std::vector<std::string> lines;
  NoteSummary summary;
  for (const std::string& note : notes) {
    if (matches(note, R"(^[^:]+:\d+: )")) {
      summary.add(note);
    } else {
      lines.push_back(note);
    }
  }
  std::ranges::move(summary.lines(), std::back_inserter(lines));
  return lines;
}

}  // namespace

PortedBuild convert_cmake(const SourceTree& tree, const std::string& name) {
  const CMakeFacts facts = read_cmake_facts(tree);
  PortedBuild build{facts.had_find_cuda() ? "the FindCUDA project" : "the CMake project"};
  if (facts.has_cuweld) {
    return build;
  }
  note_what_is_not_converted(facts, build);
  std::deque<CMakeEdits> files;
  bool needs_standard = false;
  for (const SourceFile* const file : facts.files) {
    if (!file->cmake.broken_line &&
        is_inside(fs::canonical(tree.root() / file->path), fs::canonical(tree.root()))) {
      needs_standard = run_passes(files.emplace_back(*file, build.notes), facts) || needs_standard;
    } else if (mentions_cuda(*file)) {
      build.notes.push_back(file->path +
                            " was left as it is: it lies outside the tree, or is not valid CMake");
    }
  }
  build.notes = summed_up(build.notes);

  needs_standard = needs_standard && !facts.assignments.contains("CMAKE_CUDA_STANDARD");
  if (needs_standard) {
    build.notes.push_back(fmt::format("the .cu files are now compiled as C++{}, for {}",
                                      facts.least_for_kernels.number,
                                      facts.least_for_kernels.library));
  }
  std::vector<std::string> lines = enabling_lines(facts, needs_standard);
  std::ranges::move(lines_for_unmet_needs(facts, build), std::back_inserter(lines));
  for (CMakeEdits& edits : files) {
    if (edits.file().path == "CMakeLists.txt") {
      enable_cuda(edits, lines, name, facts);
    }
    remove_emptied_blocks(edits);
    build.files[edits.file().path] = edits.result();
  }
  if (!facts.subprojects.empty()) {
    build.files["CMakeLists.txt"] = new_top_lists(lines, name, facts);
    build.notes.emplace_back(
        "a new CMakeLists.txt adds the CMake projects in subfolders, so build from the top now");
  }
  return build;
}

}  // namespace cuweld

// Reads a Makefile's build from the commands that it runs.

#include <fmt/format.h>

#include <algorithm>

#include "build/assembler.hpp"
#include "build/flags.hpp"
#include "build/readers.hpp"
#include "build/scripts/script.hpp"
#include "build/tracing/scratch.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The folders that have a Makefile, and none above them.
std::vector<fs::path> makefile_folders(const SourceTree& tree) {
  std::vector<fs::path> folders;
  for (const SourceFile& file : tree.files()) {
    const fs::path place = "." / file.folder();
    const auto is_above = [&](const fs::path& folder) { return is_inside(place, folder); };
    if (is_any_of(fs::path(file.path).filename().string(),
                  {"Makefile", "makefile", "GNUmakefile"}) &&
        std::ranges::none_of(folders, is_above)) {
      folders.push_back(place);
    }
  }
  return folders;
}

class MakeTracer {
 public:
  MakeTracer(const SourceTree& tree, std::vector<std::string> variables, Build& build)
      : tree_(tree),
        variables_(std::move(variables)),
        build_(build),
        scratch_(tree.root()),
        assembler_(tree, build,
                   [this](const std::string& path) { return scratch_.first_name_of(path); }) {}

  void read(const std::vector<fs::path>& folders) {
    std::vector<fs::path> generating_folders;
    for (const fs::path& folder : folders) {
      const std::vector<TracedCommand> commands = trace(folder, folders.size() == 1);
      for (const TracedCommand& command : commands) {
        if (!command.is_own_program()) {
          add_command(command);
        } else if (!commands.back().is_own_program()) {
          // A program that runs before something else is compiled may write its source.
          add_once(generating_folders, folder);
        }
      }
    }
    follow_moved_programs();
    assembler_.finish();
    for (const fs::path& folder : generating_folders) {
      scratch_.run_with_real_compilers(folder, variables_);
    }
    keep_generated_files();
  }

 private:
  std::vector<TracedCommand> trace(const fs::path& folder, bool is_only_folder) {
    std::string complaint;
    std::vector<TracedCommand> commands = scratch_.trace(folder, variables_, complaint);
    const Match syntax = search(complaint, R"(^(\S+:\d+): \*\*\* (.*?)\.? +Stop)");
    if (syntax && commands.empty() && is_only_folder) {
      throw Error(
          fmt::format("{}: {}", (folder / syntax[1]).lexically_normal().string(), syntax[2]),
          "correct that line, or pass the variable that it asks for as VAR=value");
    }
    if (commands.empty()) {
      std::vector<std::string> with_goal = variables_;
      with_goal.emplace_back("all");
      std::string ignored;
      commands = scratch_.trace(folder, with_goal, ignored);
    }
    const std::string shown = (folder / ".").lexically_normal().string();
    if (!complaint.empty()) {
      build_.notes.push_back(fmt::format("make did not finish in {}: {}", shown, complaint));
    } else if (commands.empty()) {
      build_.notes.push_back(fmt::format(
          "make compiles nothing in {}; to read another goal, pass .DEFAULT_GOAL=NAME", shown));
    }
    return commands;
  }

  void add_command(const TracedCommand& command) {
    Step step{BuildSystem::make, program_named(command.words[0])};
    add_command_line(words_from({command.words.begin() + 1, command.words.end()}), step);
    locate_paths(step,
                 [&](const std::string& path) { return scratch_.locate(command.folder, path); });
    assembler_.add(std::move(step), scratch_.locate(command.folder, "."));
  }

  /// A program is known by the name that the Makefile leaves it under.
  void follow_moved_programs() {
    for (const fs::path& file : files_below(scratch_.root())) {
      const auto made = assembler_.targets().find(scratch_.first_name_of(file.generic_string()));
      if (made != assembler_.targets().end() && !fs::exists(scratch_.root() / made->first) &&
          build_.targets[made->second].type == BuildTarget::Type::program) {
        build_.targets[made->second].name = file.filename().string();
      }
    }
  }

  void keep_generated_files() {
    for (const fs::path& file : files_below(scratch_.root())) {
      const bool is_code = language_by_name(file) || kind_of(file) == FileKind::header;
      if (is_code && !is_present(tree_.root() / file)) {
        const std::string content = read_file(scratch_.root() / file);
        build_.generated_files[file.generic_string()] =
            content.starts_with(stand_in_mark) ? "" : content;
      }
    }
  }

  const SourceTree& tree_;
  std::vector<std::string> variables_;
  Build& build_;
  Scratch scratch_;
  Assembler assembler_;
};

}  // namespace

Build trace_makefiles(const SourceTree& tree, const std::vector<std::string>& variables) {
  Build build;
  const std::vector<fs::path> folders = makefile_folders(tree);
  if (folders.empty()) {
    return build;
  }
  build.traced_folders = folders.size();
  MakeTracer(tree, variables, build).read(folders);
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::makefile) {
      build.makefiles.push_back(read_makefile(tree, file).choices);
    }
  }
  return build;
}

}  // namespace cuweld

// Turns the commands of Makefiles and shell scripts into steps and targets.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "build/assembler.hpp"
#include "build/flags.hpp"
#include "build/readers.hpp"
#include "build/scripts/script.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The tree's sources that no other file includes, by folder.
using SourcesByFolder = std::map<fs::path, std::vector<const SourceFile*>>;

/// Compilers take flags or search folders from these.
constexpr std::array<std::string_view, 6> variables_with_flags = {
    "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",  "CPATH",
    "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"};

/// Make runs a rule after those that it needs, wherever it stands in the file.
constexpr std::array order_of_goals = {Role::compile, Role::device_link, Role::archive,
                                       Role::shared};

bool comes_before_program(const TracedWord& word) {
  return matches(word.text, R"(^\w+=)") ||
         is_any_of(word.text, {"time", "ccache", "exec", "then", "do", "else", "if", "env", "!"});
}

Program program_of(const TracedWord& word) {
  return program_named(word.text == unknown_value("NVCC") ? "nvcc" : word.text);
}

class ScriptReader {
 public:
  ScriptReader(const SourceTree& tree, const SourcesByFolder& sources, const SourceFile& file,
               Build& build)
      : tree_(tree), sources_(sources), file_(file), build_(build) {}

  void read(const Script& script) {
    if (is_make() && fs::path(file_.path).has_extension()) {
      doubt_ = file_.path + " may get variables from a Makefile that includes it";
    }
    for (const BuildVariable& variable : script.variables) {
      add_variable(variable);
    }
    std::vector<Step> steps;
    for (const ScriptCommand& command : script.commands) {
      if (std::optional<Step> step = read_command(command)) {
        add_for_each_source(std::move(*step), steps);
      }
    }
    if (is_make()) {
      build_.makefiles.push_back(script.choices);
      std::ranges::stable_sort(steps, {}, [](const Step& step) {
        return std::ranges::find(order_of_goals, step.goal());
      });
    }
    Assembler assembler(tree_, build_);
    for (Step& step : steps) {
      if (step.doubt.empty()) {
        step.doubt = doubt_;
      }
      assembler.add(std::move(step), file_.folder().generic_string());
    }
    assembler.finish();
  }

 private:
  [[nodiscard]] bool is_make() const { return file_.kind == FileKind::makefile; }

  void add_variable(const BuildVariable& variable) {
    build_.variables.push_back(variable);
    if (has_item(variables_with_flags, variable.name)) {
      doubt_ =
          fmt::format("{} sets {}, which compilers read", variable.place.text(), variable.name);
    }
    // A variable that no known command uses may yet reach a compiler.
    add_stray_flags(
        words_from(split_options_text(variable.value), {variable.place.file, variable.place.line}),
        build_);
  }

  /// The command's last line in this file, which is where a flag would be added.
  [[nodiscard]] Place place_of(const ScriptCommand& command) const {
    Place place{&file_, 0};
    for (const TracedWord& word : command.words) {
      if (word.origin.file == &file_) {
        place.line = std::max(place.line, word.origin.line);
      }
    }
    if (command.end_of_recipe.file == &file_) {
      place.line = std::min(place.line, command.end_of_recipe.line);
    }
    return place;
  }

  std::optional<Step> read_command(const ScriptCommand& command) {
    // An assignment may stand before the program, or be a -D of cmake's.
    for (const TracedWord& word : command.words) {
      if (const Match set = search(word.text, R"(^(?:-D(?=CMAKE_|CUDA))?(\w+)(?::\w+)?=(.*))")) {
        add_variable({set[1], set[2], word.origin.place()});
      }
    }
    const auto first = std::ranges::find_if_not(command.words, comes_before_program);
    if (first == command.words.end()) {
      return std::nullopt;
    }
    const std::span<const TracedWord> arguments(first + 1, command.words.end());
    if (program_of(*first).tool != Tool::none) {
      return read_step(*first, arguments, place_of(command));
    }
    if (first->text == "module" && !arguments.empty() && arguments[0].text == "load") {
      doubt_ = place_of(command).text() + " loads a module, which may set search folders";
    } else if (fs::path(first->text).filename() == "cmake") {
      build_.cmake_calls.push_back(first->origin.place());
    } else if (!is_any_of(first->text, {"echo", "printf"})) {
      add_stray_flags(arguments, build_);
    }
    return std::nullopt;
  }

  [[nodiscard]] Step read_step(const TracedWord& program, std::span<const TracedWord> arguments,
                               Place place) const {
    Step step{.system = is_make() ? BuildSystem::make : BuildSystem::script,
              .program = program_of(program),
              .place = std::move(place),
              .is_certain = !program.origin.is_conditional()};
    add_command_line(arguments, step);
    for (const Flag& flag : step.flags) {
      if (hides_flags(flag) && step.doubt.empty()) {
        step.doubt = doubt_about(flag);
      }
      // A second compiler comes from a variable that is set in two ways.
      if (flag.role == Role::input && tool_named(flag.value) != Tool::none &&
          tool_named(flag.value) != step.tool()) {
        step.is_certain = false;
        step.doubt = flag.place.text() + " chooses the compiler under a condition";
      }
    }
    locate_paths(step, [&](const std::string& path) { return path_from(file_.folder(), path); });
    return step;
  }

  /// The sources that a name such as src/*.cu or %.cu stands for.
  [[nodiscard]] std::vector<const SourceFile*> sources_like(const fs::path& name) const {
    std::vector<const SourceFile*> found;
    const auto in_folder = sources_.find(name.parent_path());
    if (in_folder == sources_.end()) {
      return found;
    }
    // Which files a pattern rule is used for is often computed, so those that are named count.
    const bool takes_all = name.stem() == "*" || contains(file_.text(), "wildcard");
    for (const SourceFile* source : in_folder->second) {
      const fs::path path = source->path;
      if (path.extension() == name.extension() &&
          (takes_all || contains(file_.text(), path.stem().string() + "."))) {
        found.push_back(source);
      }
    }
    return found;
  }

  void expand_globs(Step& step) const {
    std::vector<Flag> flags;
    for (const Flag& flag : step.flags) {
      const bool is_glob = flag.role == Role::input && fs::path(flag.value).stem() == "*" &&
                           language_by_name(flag.value);
      if (!is_glob) {
        flags.push_back(flag);
        continue;
      }
      for (const SourceFile* source : sources_like(flag.value)) {
        flags.push_back(flag);
        flags.back().value = source->path;
      }
    }
    step.flags = std::move(flags);
  }

  /// A pattern rule's command becomes one step for each of its sources.
  void add_for_each_source(Step step, std::vector<Step>& steps) const {
    expand_globs(step);
    const Flag* const wanted = step.find([](const Flag& flag) {
      return flag.role == Role::input && fs::path(flag.value).stem() == "%";
    });
    std::vector<const SourceFile*> sources;
    if (wanted != nullptr) {
      sources = sources_like(wanted->value);
    }
    for (const SourceFile* source : sources) {
      const std::string stem = fs::path(source->path).stem().string();
      steps.push_back(step);
      locate_paths(steps.back(),
                   [&](const std::string& path) { return replace_all(path, "%", stem); });
    }
    if (sources.empty()) {
      steps.push_back(std::move(step));
    }
  }

  const SourceTree& tree_;
  const SourcesByFolder& sources_;
  const SourceFile& file_;
  Build& build_;
  /// It holds for every command of the file.
  Doubt doubt_;
};

}  // namespace

void read_scripts(const SourceTree& tree, Build& build) {
  std::vector<std::pair<const SourceFile*, Script>> scripts;
  std::set<const SourceFile*> included;
  for (const SourceFile& file : tree.files()) {
    if (file.kind == FileKind::script) {
      scripts.emplace_back(&file, read_shell_script(file));
    } else if (file.kind == FileKind::makefile) {
      scripts.emplace_back(&file, read_makefile(tree, file));
      included.merge(scripts.back().second.included);
    }
  }
  if (scripts.empty()) {
    return;
  }
  SourcesByFolder sources;
  for (const SourceFile& file : tree.files()) {
    if (!file.is_included) {
      sources[file.folder()].push_back(&file);
    }
  }
  for (const auto& [file, script] : scripts) {
    // A fragment was read as a part of the Makefile that includes it.
    if (!included.contains(file) || !fs::path(file->path).has_extension()) {
      ScriptReader(tree, sources, *file, build).read(script);
    }
  }
}

}  // namespace cuweld

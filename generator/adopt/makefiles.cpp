// Reads a Makefile's build from the commands that it runs.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/command_line.hpp"
#include "adopt/trace.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

void merge_link_settings(BuildTarget& into, const BuildTarget& from) {
  for (const auto list : {&BuildTarget::libraries, &BuildTarget::library_folders,
                          &BuildTarget::link_options, &BuildTarget::cuda_libraries}) {
    for (const std::string& item : from.*list) {
      add_once(into.*list, item);
    }
  }
  into.packages.insert(from.packages.begin(), from.packages.end());
  into.whole_archives.insert(from.whole_archives.begin(), from.whole_archives.end());
  into.rescans_libraries = into.rescans_libraries || from.rescans_libraries;
  into.is_separable = into.is_separable || from.is_separable;
}

/// Intel's classic options mean nothing to other compilers.
void keep_for_intel(CommandLine& line, Tool tool) {
  for (Setting& setting : line.settings) {
    if (setting.kind == Setting::Kind::option && !matches(setting.value, "^-(U|include |Wall)")) {
      line.notes.push_back(setting.value + " is passed only to Intel's compilers");
      setting.value = matches(setting.value, "^-(check|warn)=")
                          ? "SHELL:" + replace_all(setting.value, "=", " ")
                          : setting.value;
      setting.condition = fmt::format("$<{}_COMPILER_ID:Intel,IntelLLVM>",
                                      tool == Tool::fortran ? "Fortran" : "CXX");
    }
  }
}

class TraceReader {
 public:
  TraceReader(const SourceTree& tree, const Scratch& scratch, Build& build)
      : tree_(tree), scratch_(scratch), build_(build) {}

  void read(const TracedCommand& command) {
    const auto locate = [&](const std::string& path) {
      return scratch_.locate(command.folder, path);
    };
    const Tool tool = tool_named(command.words[0]);
    CommandLine line =
        read_command_line({command.words.begin() + 1, command.words.end()}, tool, locate);
    if (tool == Tool::archiver) {
      const auto archive = std::ranges::find_if(
          line.inputs, [](const std::string& word) { return word.ends_with(".a"); });
      line = archive == line.inputs.end()
                 ? CommandLine{}
                 : CommandLine{{archive + 1, line.inputs.end()}, *archive, {}, {}, {}, "-lib", {}};
    }
    if (command.words[0].starts_with("mpi")) {
      line.link.packages.insert("MPI");
    }
    if (matches(command.words[0], "^i(fort|fx|cc|cpc)$")) {
      keep_for_intel(line, tool);
    }
    for (const std::string& note : line.notes) {
      add_once(build_.notes, note);
    }
    std::ranges::transform(line.inputs, line.inputs.begin(), locate);
    if (line.goal == "-c") {
      for (const std::string& input : line.inputs) {
        add_source(objects_[locate(line.output.empty()
                                       ? fs::path(input).filename().replace_extension(".o").string()
                                       : line.output)] = {},
                   input, line, tool);
      }
    } else if (line.goal == "-dlink") {
      objects_[locate(line.output.empty() ? "a_dlink.o" : line.output)] = {};
    } else if (is_listed(line.goal, "-ptx -cubin -fatbin -S") && !line.inputs.empty()) {
      add_once(build_.notes,
               fmt::format("the Makefile compiles {} with {}; that step was not carried over",
                           line.inputs[0], line.goal));
    } else if (!line.inputs.empty() &&
               (line.goal.empty() || is_listed(line.goal, "-lib -shared"))) {
      link(locate(line.output.empty() ? "a.out" : line.output), line, tool);
    }
  }

  /// Objects that nothing links become one library, as the Makefile's user may link them later.
  void finish() {
    follow_moved_programs();
    BuildTarget rest{"objects", BuildTarget::Type::archive};
    for (const auto& [path, object] : objects_) {
      if (!used_.contains(path)) {
        take(rest, object);
      }
    }
    if (!rest.sources.empty()) {
      build_.notes.push_back(
          fmt::format("the Makefile compiles {} and links it into nothing; such files went into "
                      "the library 'objects'",
                      rest.sources[0].path));
      build_.targets.push_back(rest);
    }
  }

  /// CMake cannot rerun the Makefile's own rules, so what they wrote is kept as it came out.
  void carry_generated_files() {
    std::set<std::string> folders;
    std::set<std::string> generated;
    for (const fs::path& file : files_below(scratch_.root())) {
      const FileKind kind = kind_of(file);
      if (kind >= FileKind::c && kind <= FileKind::fortran &&
          !fs::exists(fs::symlink_status(tree_.root() / file))) {
        std::string content = read_file(scratch_.root() / file);
        content = content.starts_with(stand_in_mark) ? "" : content;
        build_.notes.push_back(
            fmt::format("the Makefile generates {}; {}", file.generic_string(),
                        content.empty() ? "that step was not carried over"
                                        : "a copy is in generated/, and will not be made again"));
        if (!content.empty()) {
          build_.files["generated/" + file.generic_string()] = content;
          generated.insert(file.generic_string());
          folders.insert(("generated" / file).parent_path().generic_string());
        }
      }
    }
    for (BuildTarget& target : build_.targets) {
      for (BuildSource& source : target.sources) {
        if (generated.contains(source.path)) {
          add_once(
              source.settings,
              {Setting::Kind::include,
               (fs::path(".") / source.path).parent_path().lexically_normal().generic_string()});
          source.path = "generated/" + source.path;
        }
        for (const std::string& folder : folders) {
          add_once(source.settings, {Setting::Kind::include, folder});
          add_once(source.settings, {Setting::Kind::include, "generated"});
        }
      }
    }
  }

 private:
  void follow_moved_programs() {
    for (const fs::path& file : files_below(scratch_.root())) {
      const auto made = made_.find(scratch_.first_name_of(file.generic_string()));
      if (made != made_.end() && !fs::exists(scratch_.root() / made->first) &&
          build_.targets[made->second].type == BuildTarget::Type::program) {
        build_.targets[made->second].name = file.filename().string();
      }
    }
  }

  void add_source(BuildTarget& target, const std::string& path, const CommandLine& line,
                  Tool tool) {
    std::optional<Language> language = line.language ? line.language : language_by_name(path);
    if (!language || !language_by_name(path)) {
      add_once(build_.notes,
               fmt::format("{} was left out: it is in no language that cuweld knows", path));
      return;
    }
    language =
        language == Language::c && tool == Tool::cxx && !line.language ? Language::cxx : language;
    BuildSource source{path, *language, line.settings};
    // nvcc hands other languages to the host compiler, and keeps its own options to itself.
    std::erase_if(source.settings, [&](Setting& one) {
      const bool is_for_host =
          one.value.starts_with("-Xcompiler=") || matches(one.value, "^-(U|include |w$)");
      if (tool == Tool::nvcc && language != Language::cuda && one.kind == Setting::Kind::option) {
        one.value = replace_all(one.value, "-Xcompiler=", "");
        return !is_for_host;
      }
      return one.kind == Setting::Kind::standard && language == Language::c &&
             (tool != Tool::c || is_listed(one.value, "14 20 98"));
    });
    target.sources.push_back(std::move(source));
    target.packages.insert(line.link.packages.begin(), line.link.packages.end());
    target.is_separable = target.is_separable || line.link.is_separable;
  }

  static void take(BuildTarget& target, const BuildTarget& object) {
    for (const BuildSource& source : object.sources) {
      if (std::ranges::none_of(target.sources, [&](const BuildSource& one) {
            return one.path == source.path && one.settings == source.settings;
          })) {
        target.sources.push_back(source);
      }
    }
    merge_link_settings(target, object);
  }

  void link(const std::string& output, const CommandLine& line, Tool tool) {
    using enum BuildTarget::Type;
    const BuildTarget::Type type = line.goal == "-lib"      ? archive
                                   : line.goal == "-shared" ? shared
                                                            : program;
    const std::string file = fs::path(output).filename().string();
    BuildTarget target{type == program ? file : search(file, R"(^(.+?)(\.a|\.so[.\d]*)?$)")[1],
                       type, fs::path(output).parent_path().generic_string()};
    merge_link_settings(target, line.link);
    // An archive can be filled by several commands.
    if (type == archive && made_.contains(output)) {
      take(target, build_.targets[made_[output]]);
    }
    for (const std::string& named : line.inputs) {
      const std::string input =
          objects_.contains(named) || made_.contains(named) ? named : scratch_.first_name_of(named);
      if (objects_.contains(input)) {
        take(target, objects_[input]);
        used_.insert(input);
      } else if (made_.contains(input)) {
        add_once(target.uses, made_[input]);
      } else if (const Match library = search(input, R"(lib([\w+-]+)\.(a|so[.\d]*)$)");
                 library && is_in_toolkit(input)) {
        add_library(target, library[1]);
      } else if (matches(input, R"(\.(a|o|so[.\d]*)$)")) {
        add_once(target.libraries, input.starts_with('/') ? input : "./" + input);
      } else if (kind_of(input) != FileKind::header) {
        add_source(target, input, line, tool);
      }
    }
    use_own_libraries(target);
    if (made_.try_emplace(output, build_.targets.size()).second) {
      build_.targets.emplace_back();
    }
    build_.targets[made_[output]] = std::move(target);
  }

  void use_own_libraries(BuildTarget& target) const {
    std::erase_if(target.libraries, [&](const std::string& name) {
      const auto own = std::ranges::find_if(build_.targets, [&](const BuildTarget& other) {
        return other.type != BuildTarget::Type::program && other.name == "lib" + name;
      });
      if (own != build_.targets.end()) {
        add_once(target.uses, own - build_.targets.begin());
      }
      return own != build_.targets.end();
    });
    if (std::ranges::all_of(target.libraries,
                            [](const std::string& name) { return is_listed(name, "m dl rt"); })) {
      target.library_folders.clear();
    }
  }

  const SourceTree& tree_;
  const Scratch& scratch_;
  Build& build_;
  std::map<std::string, BuildTarget> objects_;
  std::set<std::string> used_;
  std::map<std::string, std::size_t> made_;
};

/// The folders that have a Makefile, and none above them.
std::vector<fs::path> makefile_folders(const SourceTree& tree) {
  std::vector<fs::path> folders;
  for (const SourceFile& file : tree.files()) {
    if (is_listed(fs::path(file.path).filename().string(), "Makefile makefile GNUmakefile") &&
        std::ranges::none_of(folders, [&](const fs::path& above) {
          return is_inside("." / file.folder(), above);
        })) {
      folders.push_back("." / file.folder());
    }
  }
  return folders;
}

void point_out_switches(const SourceTree& tree, Build& build) {
  std::set<std::string> built;
  for (const BuildTarget& target : build.targets) {
    for (const BuildSource& source : target.sources) {
      built.insert(source.path);
    }
  }
  if (std::ranges::all_of(tree.files(), [&](const SourceFile& file) {
        return file.kind != FileKind::cuda || file.is_included || built.contains(file.path);
      })) {
    return;
  }
  for (const SourceFile& file : tree.files()) {
    const Match test = search(
        file.kind == FileKind::makefile ? file.text() : std::string_view(),
        R"re((?m)^\s*(?|ifeq\s*\(\s*"?\$[({](\w*(?i:gpu|cuda)\w*)[)}]"?\s*,\s*"?(\w+)|ifdef\s+(\w*(?i:gpu|cuda)\w*)|ifneq\s*\(\s*"?\$[({](\w*(?i:gpu|cuda)\w*)[)}]"?\s*,\s*"?(?:0|no|)"?\s*\)))re");
    if (test) {
      build.notes.push_back(
          fmt::format("some .cu files go unbuilt, and {} has a switch; to include them, run: "
                      "cuweld adopt {}={}",
                      file.path, test.subject(), test[2].empty() ? "1" : test[2]));
      return;
    }
  }
}

void point_out_other_goals(const SourceTree& tree, Build& build) {
  for (const SourceFile& file : tree.files()) {
    if (const Match goal =
            search(file.kind == FileKind::makefile ? file.text() : std::string_view(),
                   R"((?m)^(install|test|check|run)\s*:)")) {
      add_once(build.notes,
               fmt::format("rules that build nothing, such as '{}', stay in the Makefile only",
                           goal[1]));
    }
  }
}

}  // namespace

Build read_makefiles(const SourceTree& tree, const std::vector<std::string>& variables) {
  const std::vector<fs::path> folders = makefile_folders(tree);
  Build build{folders.size() == 1 ? "the Makefile" : "the Makefiles"};
  if (folders.empty()) {
    return build;
  }
  const Scratch scratch(tree.root());
  TraceReader reader(tree, scratch, build);
  std::vector<fs::path> generating_folders;
  for (const fs::path& folder : folders) {
    std::string complaint;
    std::vector<TracedCommand> commands = scratch.trace(folder, variables, complaint);
    if (const Match syntax = search(complaint, R"(^(\S+:\d+): \*\*\* (.*?)\.? +Stop)");
        syntax && commands.empty() && folders.size() == 1) {
      throw Error(
          fmt::format("{}: {}", (folder / syntax[1]).lexically_normal().string(), syntax[2]),
          "correct that line, or pass the variable that it asks for as VAR=value");
    }
    if (commands.empty()) {
      std::vector<std::string> with_goal = variables;
      with_goal.emplace_back("all");
      std::string ignored;
      commands = scratch.trace(folder, with_goal, ignored);
    }
    if (!complaint.empty() || commands.empty()) {
      build.notes.push_back(
          fmt::format("make {} in {}{}", complaint.empty() ? "compiles nothing" : "did not finish",
                      (folder / ".").lexically_normal().string(),
                      complaint.empty() ? "; to read another goal, pass .DEFAULT_GOAL=NAME"
                                        : ": " + complaint));
    }
    for (const TracedCommand& command : commands) {
      if (!command.is_own_program()) {
        reader.read(command);
      } else if (!commands.back().is_own_program()) {
        add_once(generating_folders, folder);
      }
    }
  }
  reader.finish();
  for (const fs::path& folder : generating_folders) {
    scratch.run_with_real_compilers(folder, variables);
  }
  reader.carry_generated_files();
  point_out_switches(tree, build);
  point_out_other_goals(tree, build);
  return build;
}

}  // namespace cuweld

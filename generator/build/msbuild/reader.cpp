// Turns Visual Studio's projects into targets.

#include <fmt/format.h>

#include <algorithm>

#include "build/msbuild/settings.hpp"
#include "build/msbuild/solution.hpp"
#include "build/msbuild/xml.hpp"
#include "build/readers.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Type = BuildTarget::Type;

/// The files that an item's path stands for, which may have * and ** in it.
std::vector<std::string> files_named(const SourceTree& tree, const std::string& path) {
  if (!contains(path, "*")) {
    const bool is_from_another_machine = matches(path, "^[A-Za-z]:");
    if (const SourceFile* const moved = is_from_another_machine ? tree.nearest_to(path) : nullptr) {
      return {moved->path};
    }
    return fs::exists(tree.root() / path) ? std::vector{path} : std::vector<std::string>();
  }
  std::string expression = replace_all(path, "**/", "\x01");
  expression = replace_all(expression, "*", "\\E[^/]*\\Q");
  const Pattern glob("(?i)^\\Q" + replace_all(expression, "\x01", "\\E(.*/)?\\Q") + "\\E$");
  std::vector<std::string> paths;
  for (const SourceFile& file : tree.files()) {
    if (glob.find(file.path)) {
      paths.push_back(file.path);
    }
  }
  return paths;
}

/// Reads one configuration of one project.
class ProjectReader {
 public:
  ProjectReader(const SourceTree& tree, const ListedProject& listed,
                const std::string& configuration, std::vector<std::string>& notes)
      : tree_(tree),
        file_(*listed.file),
        project_(evaluate_project(tree, file_, listed.solution_folder, configuration)),
        settings_(tree, file_, notes),
        elements_(list_settings(file_)),
        notes_(notes) {}

  BuildTarget read() {
    BuildTarget target{
        .name = name(), .folder = file_.folder().generic_string(), .place = {&file_, 1}};
    const std::string type = value_of(project_.properties, "configurationtype");
    if (is_any_of(type, {"StaticLibrary", "DynamicLibrary"})) {
      target.type = type == "StaticLibrary" ? Type::archive : Type::shared;
      target.name.insert(0, "lib");
    }
    for (const ProjectItem& item : project_.items) {
      const bool is_built = is_any_of(
          item.type, {"ClCompile", "CudaCompile", "CustomBuild", "ResourceCompile", "MASM"});
      if (is_built && to_lower(value_of(item.metadata, "ExcludedFromBuild")) != "true") {
        read_item(item, target);
      }
    }
    Step link = new_step("cl", "AdditionalDependencies");
    settings_.read_linker(project_.definitions["Link"],
                          value_of(project_.properties, "librarypath"), link);
    target.link = std::make_shared<const Step>(std::move(link));
    note_events();
    note_frameworks();
    for (const std::string& text : project_.notes) {
      add_once(notes_, text);
    }
    return target;
  }

  [[nodiscard]] std::vector<std::string> references() const {
    std::vector<std::string> paths;
    for (const ProjectItem& item : project_.items) {
      if (item.type == "ProjectReference") {
        paths.push_back(settings_.locate(item.path));
      }
    }
    return paths;
  }

 private:
  std::string name() {
    const std::string output =
        replace_all(value_of(project_.definitions["Link"], "OutputFile"), "\\", "/");
    if (const Match file = search(output, R"(([^/$()]+)\.(?i:exe|dll|lib)$)")) {
      return file[1];
    }
    const std::string chosen = value_of(project_.properties, "targetname");
    return chosen.empty() || contains(chosen, "$(") ? project_.properties["projectname"] : chosen;
  }

  /// Its place is the first element of that name.
  [[nodiscard]] Step new_step(std::string_view program, std::string_view element) const {
    const auto first = std::ranges::find(elements_, element, &BuildVariable::name);
    return {.system = BuildSystem::msbuild,
            .program = program_named(program),
            .place = first != elements_.end() ? first->place : Place{&file_, 1},
            .doubt = "Visual Studio's own rules add folders and libraries"};
  }

  void read_item(const ProjectItem& item, BuildTarget& target) {
    const std::string path = settings_.locate(item.path);
    const bool runs_nvcc =
        item.type == "CudaCompile" || contains(value_of(item.metadata, "Command"), "nvcc");
    if (!language_by_name(path) || (item.type == "CustomBuild" && !runs_nvcc)) {
      settings_.note(fmt::format("the build step for {} was not carried over", path));
      return;
    }
    std::vector<std::string> paths = files_named(tree_, path);
    if (paths.empty()) {
      settings_.note(fmt::format("{} is listed and does not exist", path));
    }
    for (const std::string& excluded : list_of(value_of(item.metadata, "Exclude"))) {
      for (const std::string& one : files_named(tree_, settings_.locate(excluded))) {
        std::erase(paths, one);
      }
    }
    for (const std::string& one : paths) {
      target.sources.push_back(source_for(one, item, runs_nvcc));
    }
  }

  BuildSource source_for(const std::string& path, const ProjectItem& item, bool runs_nvcc) {
    Language language = language_by_name(path).value_or(Language::cxx);
    Step step = runs_nvcc ? new_step("nvcc", "CudaCompile") : new_step("cl", "ClCompile");
    const std::string include_path = value_of(project_.properties, "includepath");
    if (runs_nvcc) {
      language = Language::cuda;
      // CUDA's build rules take over the host compiler's folders and defines.
      settings_.read_compiler(project_.definitions["ClCompile"], include_path, language, step);
    } else if (value_of(item.metadata, "CompileAs") == "CompileAsCpp") {
      language = Language::cxx;
    }
    settings_.read_compiler(item.metadata, include_path, language, step);
    if (value_of(project_.properties, "characterset") == "Unicode") {
      settings_.read_compiler({{"PreprocessorDefinitions", "UNICODE;_UNICODE"}}, "", language,
                              step);
    }
    return {path, tree_.at(path), language, std::make_shared<const Step>(std::move(step))};
  }

  void note_events() {
    for (const char* const event : {"PreBuildEvent", "PreLinkEvent", "PostBuildEvent"}) {
      const std::string command = value_of(project_.definitions[event], "Command");
      // Copying the runtime beside the program is needless once it is linked statically.
      if (!command.empty() && !matches(command, R"((?i)cudart\S*\.dll)")) {
        settings_.note(
            fmt::format("the {} was not carried over: {}", event, split(command, '\n')[0]));
      }
    }
  }

  void note_frameworks() {
    for (const char* const name : {"CLRSupport", "UseOfAtl", "UseOfMfc"}) {
      const std::string value = value_of(project_.properties, to_lower(name));
      if (!value.empty() && to_lower(value) != "false") {
        settings_.note(fmt::format("the setting {} was not carried over", name));
      }
    }
  }

  const SourceTree& tree_;
  const SourceFile& file_;
  EvaluatedProject project_;
  SettingsReader settings_;
  std::vector<BuildVariable> elements_;
  std::vector<std::string>& notes_;
};

/// The Release step, with the defines and folders that only one configuration has marked as such.
Step with_debug_settings(const Step& release, const Step& debug) {
  const auto is_only_in = [](const Flag& flag, const Step& other) {
    const auto is_same = [&](const Flag& one) {
      return one.role == flag.role && one.value == flag.value;
    };
    return (flag.role == Role::define || flag.role == Role::include_folder) &&
           other.find(is_same) == nullptr;
  };
  Step merged = release;
  for (Flag& flag : merged.flags) {
    if (is_only_in(flag, debug)) {
      flag.configuration = "Release";
    }
  }
  for (const Flag& flag : debug.flags) {
    // The compiler itself defines _DEBUG for a debug runtime.
    if (is_only_in(flag, release) && flag.value != "_DEBUG") {
      merged.flags.push_back(flag);
      merged.flags.back().configuration = "Debug";
    }
  }
  return merged;
}

void add_debug_settings(BuildTarget& release, const BuildTarget& debug, Build& build) {
  std::map<std::string, const Step*> debug_steps;
  for (const BuildSource& source : debug.sources) {
    debug_steps.try_emplace(source.path, source.compile.get());
  }
  for (BuildSource& source : release.sources) {
    const Step& twin = *debug_steps.try_emplace(source.path, source.compile.get()).first->second;
    source.compile = build.add_step(with_debug_settings(*source.compile, twin));
  }
}

/// A project uses another that it links by name, depends on in the solution, or refers to.
void connect(std::span<BuildTarget> targets, std::size_t user, std::size_t first_index,
             const std::vector<ListedProject>& projects,
             const std::vector<std::string>& references) {
  Step link = *targets[user].link;
  for (std::size_t used = 0; used < projects.size(); ++used) {
    bool is_used = contains(projects[user].entry, projects[used].id) ||
                   has_item(references, projects[used].file->path);
    for (Flag& flag : link.flags) {
      if (flag.role == Role::library &&
          to_lower("lib" + flag.value) == to_lower(targets[used].name)) {
        flag.is_made_here = is_used = true;
      }
    }
    if (is_used && user != used && targets[used].type != Type::program) {
      targets[user].uses.push_back(first_index + used);
    }
  }
  targets[user].link = std::make_shared<const Step>(std::move(link));
}

void add_settings(const SourceTree& tree, Build& build) {
  for (const SourceFile& file : tree.files()) {
    if (file.kind != FileKind::visual_studio) {
      continue;
    }
    for (BuildVariable& setting : list_settings(file)) {
      if (setting.name == "Import" && matches(setting.value, R"(CUDA [\d.]+\.props)")) {
        build.toolkit_imports.push_back(setting.place);
      }
      build.variables.push_back(std::move(setting));
    }
  }
}

}  // namespace

void read_visual_studio(const SourceTree& tree, Build& build) {
  add_settings(tree, build);
  const std::vector<ListedProject> projects = list_projects(tree, build);
  std::vector<BuildTarget> targets;
  std::vector<std::vector<std::string>> references;
  for (const ListedProject& project : projects) {
    ProjectReader release(tree, project, "Release", build.notes);
    targets.push_back(release.read());
    references.push_back(release.references());
    std::vector<std::string> repeated_notes;
    add_debug_settings(targets.back(), ProjectReader(tree, project, "Debug", repeated_notes).read(),
                       build);
  }
  for (std::size_t user = 0; user < targets.size(); ++user) {
    connect(targets, user, build.targets.size(), projects, references[user]);
    build.steps.push_back(targets[user].link);
  }
  build.targets.insert(build.targets.end(), targets.begin(), targets.end());
}

}  // namespace cuweld

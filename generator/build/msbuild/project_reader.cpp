#include "build/msbuild/project_reader.hpp"

#include <fmt/format.h>

#include "build/msbuild/command_lines.hpp"
#include "build/msbuild/symbols.hpp"
#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

using Type = BuildTarget::Type;

/// A project that was converted from a .vcproj names the type after its rule, as in
/// Cudart_Build_Rule.
bool is_for_toolkit(const ProjectItem& item) {
  return matches(item.type, "(?i)^(nv)?cuda(?!link)");
}

bool is_type(const ProjectItem& item, std::string_view type) {
  return is_same_name(item.type, type);
}

Language language_for_cl(const std::string& path, const Metadata& metadata) {
  const std::string choice = value_of(metadata, "CompileAs");
  const std::string options = value_of(metadata, "AdditionalOptions");
  if (is_same_name(choice, "CompileAsCpp") || matches(options, R"((^|\s)[/-]TP\b)")) {
    return Language::cxx;
  }
  const bool is_c = is_same_name(choice, "CompileAsC") || to_lower(path).ends_with(".c");
  return is_c ? Language::c : Language::cxx;
}

class ProjectReader {
 public:
  ProjectReader(Workspace& workspace, const MovedPaths& moved, const ListedProject& listed,
                const std::string& configuration)
      : workspace_(workspace),
        moved_(moved),
        file_(*listed.file),
        project_(evaluate_project(workspace, file_, listed.solution, configuration)),
        settings_(workspace, moved, file_, project_),
        result_{.configuration = configuration,
                .is_for_debugging = is_on(project_.properties, "UseDebugLibraries") ||
                                    matches(configuration, "(?i)^(?!rel).*(debug|dbg)"),
                .target = {.name = "", .folder = file_.folder().generic_string()}} {}

  ReadProject read() {
    read_kind();
    for (const ProjectItem& item : project_.items) {
      if (!is_on(item.metadata, "ExcludedFromBuild")) {
        read_item(item);
      }
    }
    add_needed_idle_sources();
    result_.target.link = std::make_shared<const Step>(settings_.read_linker(linker_settings()));
    add_windows_file(unescaped(value_of(linker_settings(), "ModuleDefinitionFile")));
    note_events();
    if (!missing_.empty()) {
      const bool is_one = missing_.size() == 1;
      settings_.note(
          fmt::format("{} {}", first_few({missing_.begin(), missing_.end()}, 20),
                      is_one ? "is listed and does not exist" : "are listed and do not exist"));
    }
    result_.absent_folders = settings_.absent_folders();
    result_.notes = project_.notes;
    std::ranges::copy(settings_.notes(), std::back_inserter(result_.notes));
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string property(std::string_view name) const {
    return unescaped(value_of(project_.properties, name));
  }

  [[nodiscard]] const Metadata& linker_settings() const {
    return project_.defaults_for(result_.target.type == Type::archive ? "Lib" : "Link");
  }

  [[nodiscard]] std::string output_name() const {
    const std::string output = unescaped(value_of(linker_settings(), "OutputFile"));
    if (const Match file = search(output, R"((?:^|[/\\]|Dir\))([^/\\$()]+)\.(?i:exe|dll|lib)$)")) {
      return file[1];
    }
    const std::string chosen = property("TargetName");
    return chosen.empty() || contains(chosen, "$(") ? property("ProjectName") : chosen;
  }

  void read_kind() {
    BuildTarget& target = result_.target;
    const std::string kind = property("ConfigurationType");
    if (is_same_name(kind, "StaticLibrary")) {
      target.type = Type::archive;
    } else if (is_same_name(kind, "DynamicLibrary")) {
      target.type = Type::shared;
    } else if (is_same_name(kind, "Makefile")) {
      settings_.note("it builds by a command of its own, which was not carried over");
    }
    target.place = {&file_, 1};
    target.name = (target.type == Type::program ? "" : "lib") + output_name();
    target.is_windowed = target.type == Type::program &&
                         is_same_name(value_of(linker_settings(), "SubSystem"), "Windows") &&
                         value_of(linker_settings(), "EntryPointSymbol") != "mainCRTStartup";
    for (const char* const name : {"UseOfAtl", "CLRSupport", "UseOfMfc"}) {
      if (!is_any_of(to_lower(property(name)), {"", "false"})) {
        result_.framework = name;
      }
    }
    if (is_same_name(property("ProjectSubType"), "NativeUnitTestProject")) {
      result_.framework = "NativeUnitTestProject";
    }
  }

  void read_item(const ProjectItem& item) {
    if (is_type(item, "ProjectReference")) {
      read_reference(item);
    } else if (is_type(item, "ResourceCompile")) {
      add_windows_file(item.path);
    } else if (is_type(item, "ClCompile") || is_for_toolkit(item)) {
      read_source(item);
    } else if (is_type(item, "CustomBuild")) {
      read_custom_step(item);
    } else if (matches(item.type, "(?i)^([MNY]ASM|Midl|FxCompile|Qt(Moc|Uic|Rcc))$")) {
      note_lost_step(item);
    } else {
      remember_if_cuda(item);
    }
  }

  void remember_if_cuda(const ProjectItem& item) {
    if (!language_by_name(item.path)) {
      return;
    }
    const SourceFile* const file = workspace_.tree.at(settings_.locate(item.path));
    if (file != nullptr && !file->is_included &&
        (file->kind == FileKind::cuda || !file->outline.launches.empty())) {
      add_once(idle_, file);
    }
  }

  /// Where the project does compile some CUDA, its author chose not to compile the rest.
  void add_needed_idle_sources() {
    const auto has_cuda = [](const BuildSource& source) {
      const bool is_blank = source.file != nullptr && trim(source.file->text()).empty();
      return source.language == Language::cuda && !is_blank;
    };
    if (idle_.empty() || !result_.gpu_files.empty() ||
        std::ranges::any_of(result_.target.sources, has_cuda)) {
      return;
    }
    std::vector<std::string> paths;
    for (const SourceFile* const file : needed_among(idle_, result_.target)) {
      add_with_cuda_defaults(file->path);
      paths.push_back(file->path);
    }
    if (!paths.empty()) {
      settings_.note(
          "these files have no build step, and are now compiled, since the rest needs "
          "them: " +
          first_few(paths));
    }
  }

  void add_with_cuda_defaults(const std::string& path) {
    add_source(path, Language::cuda,
               settings_.read_nvcc(project_.defaults_for("CudaCompile"), path), "");
  }

  void note_lost_step(const ProjectItem& item) {
    settings_.note(
        fmt::format("the build step for {} was not carried over", settings_.locate(item.path)));
  }

  void read_reference(const ProjectItem& item) {
    const std::string path = settings_.locate(item.path);
    const SourceFile* const project =
        workspace_.paths.is_file(path) ? workspace_.tree.at(path) : moved_.source_for(path, file_);
    if (project == nullptr) {
      missing_.insert(path);
    } else if (!is_same_name(value_of(item.metadata, "LinkLibraryDependencies"), "false")) {
      result_.references.push_back(project->path);
    }
  }

  void add_windows_file(const std::string& written) {
    if (written.empty()) {
      return;
    }
    const std::string path = settings_.locate(written);
    if (workspace_.paths.is_file(path)) {
      add_once(result_.target.windows_files, path);
    } else {
      missing_.insert(path);
    }
  }

  /// A file with a second main() was moved away on purpose, so it is not brought back.
  bool lists_present_main() {
    return std::ranges::any_of(project_.items, [&](const ProjectItem& item) {
      if ((!is_type(item, "ClCompile") && !is_for_toolkit(item)) ||
          is_on(item.metadata, "ExcludedFromBuild")) {
        return false;
      }
      const SourceFile* const file = workspace_.tree.at(settings_.locate(item.path));
      return file != nullptr && file->outline.has_main();
    });
  }

  /// Empty if it is not to be compiled.
  std::string find_source(const ProjectItem& item) {
    std::string path = settings_.locate(item.path);
    if (!workspace_.paths.is_file(path)) {
      const SourceFile* const moved = moved_.source_for(path, file_);
      if (moved == nullptr) {
        missing_.insert(path);
        return "";
      }
      if (moved->outline.has_main() && lists_present_main()) {
        missing_.insert(path);
        return "";
      }
      settings_.note(fmt::format("the source {} was taken to be {}", path, moved->path));
      path = moved->path;
    }
    if (!language_by_name(path)) {
      // A header that is compiled by mistake gives nothing that its includers do not.
      const SourceFile* const header = workspace_.tree.at(path);
      if (header != nullptr && header->is_included) {
        return "";
      }
      if (is_type(item, "ClCompile")) {
        note_lost_step(item);
        return "";
      }
    }
    // MSBuild compiles a file once, however often it is listed.
    const bool makes_gpu_file =
        !is_any_of(value_of(item.metadata, "NvccCompilation"), {"", "compile"});
    return makes_gpu_file || compiled_.insert(path).second ? path : "";
  }

  void read_source(const ProjectItem& item) {
    const std::string path = find_source(item);
    if (path.empty()) {
      return;
    }
    if (is_for_toolkit(item)) {
      add_source(path, Language::cuda, settings_.read_nvcc(item.metadata, path),
                 unescaped(value_of(item.metadata, "CompileOut")));
    } else if (language_by_name(path) == Language::cuda) {
      add_with_cuda_defaults(path);
    } else {
      const Language language = language_for_cl(path, item.metadata);
      add_source(path, language, settings_.read_cl(item.metadata, path, language), "");
    }
  }

  void read_custom_step(const ProjectItem& item) {
    const std::string command = unescaped(value_of(item.metadata, "Command"));
    const std::optional<std::vector<std::string>> words = nvcc_words_in(command);
    if (!words) {
      if (trim(command).empty()) {
        remember_if_cuda(item);
      } else {
        note_lost_step(item);
      }
      return;
    }
    if (const std::string path = find_source(item); !path.empty()) {
      Step step = settings_.read_nvcc_command(*words, path);
      const std::string output = step.has(Role::output) ? step.find(Role::output)->value : "";
      add_source(path, Language::cuda, std::move(step), output);
    }
  }

  /// What nvcc -cuda writes is compiled in turn, so that is an ordinary source.
  void add_source(const std::string& path, Language language, Step step,
                  const std::string& output) {
    std::erase_if(step.flags, [](const Flag& flag) {
      return flag.role == Role::output ||
             (flag.role == Role::gpu_output &&
              gpu_output_of(*flag.option).use == GpuOutput::Use::compiled);
    });
    const BuildSource source{path, workspace_.tree.at(path), language,
                             std::make_shared<const Step>(std::move(step))};
    if (const Flag* const format = source.compile->find(Role::gpu_output)) {
      result_.gpu_files.push_back({gpu_file_path(path, *format, output), source});
    } else {
      result_.target.sources.push_back(source);
    }
  }

  /// One that went into Visual Studio's own output folders goes beside the project.
  [[nodiscard]] std::string gpu_file_path(const fs::path& source, const Flag& format,
                                          const std::string& output) const {
    std::string path = settings_.locate(output);
    if (output.empty()) {
      path = source.stem().string().append(gpu_output_of(*format.option).ending);
    } else if (matches(path, R"(\$\(|^\.\./)") || is_on_another_machine(path)) {
      path = fs::path(without_gaps(path)).filename().generic_string();
    } else {
      return path;
    }
    return (file_.folder() / path).generic_string();
  }

  void note_events() {
    for (const char* const event :
         {"PreBuildEvent", "PreLinkEvent", "PostBuildEvent", "CustomBuildStep"}) {
      const std::string command = unescaped(value_of(project_.defaults_for(event), "Command"));
      // The toolkit's templates and samples have these, and the new build needs neither.
      if (!trim(command).empty() && !matches(command, R"((?i)cudart\S*\.dll|cg_variables\.h)")) {
        settings_.note(fmt::format("the {} was not carried over: {}", event,
                                   trim(split(trim(command), '\n')[0])));
      }
    }
  }

  const Workspace& workspace_;
  const MovedPaths& moved_;
  const SourceFile& file_;
  const EvaluatedProject project_;
  SettingsReader settings_;
  ReadProject result_;
  std::set<std::string> compiled_;
  /// The .cu files that are listed with no build step.
  std::vector<const SourceFile*> idle_;
  std::set<std::string> missing_;
};

}  // namespace

ReadProject read_project(Workspace& workspace, const MovedPaths& moved, const ListedProject& listed,
                         const std::string& configuration) {
  return ProjectReader(workspace, moved, listed, configuration).read();
}

}  // namespace cuweld::msbuild

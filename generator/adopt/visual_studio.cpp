// Turns Visual Studio's projects into targets.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/command_line.hpp"
#include "adopt/msbuild.hpp"
#include "adopt/solution.hpp"
#include "source/build_scripts.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

const std::string on_windows = "$<PLATFORM_ID:Windows>";
const std::string with_msvc = "$<CXX_COMPILER_ID:MSVC>";

std::string value_of(const Metadata& metadata, const std::string& name) {
  return metadata.contains(name) ? metadata.at(name) : "";
}

/// MSBuild writes ; as %3B.
std::string unescaped(std::string_view text) {
  std::string result(text);
  for (const Match& code : pattern("%([2-7][0-9A-Fa-f])").find_all(text)) {
    result = replace_all(result, code[0],
                         std::string(1, static_cast<char>(std::stoi(code[1], nullptr, 16))));
  }
  return result;
}

std::vector<std::string> list_of(const std::string& value) {
  std::vector<std::string> items;
  for (const std::string& item : split(value, ';')) {
    if (!trim(item).empty() && !trim(item).starts_with("%(")) {
      items.push_back(unescaped(trim(item)));
    }
  }
  return items;
}

class ProjectReader {
 public:
  ProjectReader(const SourceTree& tree, const SourceFile& file, EvaluatedProject project,
                Build& build)
      : tree_(tree), file_(file), project_(std::move(project)), build_(build) {}

  BuildTarget read() {
    using enum BuildTarget::Type;
    const std::string type = value_of(project_.properties, "configurationtype");
    target_.type = type == "StaticLibrary" ? archive : type == "DynamicLibrary" ? shared : program;
    const std::string named =
        search(replace_all(value_of(project_.definitions["Link"], "OutputFile"), "\\", "/"),
               R"(([^/$()]+)\.(?i:exe|dll|lib)$)")[1];
    const std::string chosen = value_of(project_.properties, "targetname");
    target_.name = (target_.type == program ? "" : "lib") +
                   (!named.empty()                             ? named
                    : chosen.empty() || contains(chosen, "$(") ? project_.properties["projectname"]
                                                               : chosen);
    target_.folder = file_.folder().generic_string();
    for (const ProjectItem& item : project_.items) {
      if (to_lower(value_of(item.metadata, "ExcludedFromBuild")) != "true" &&
          is_listed(item.type, "ClCompile CudaCompile CustomBuild ResourceCompile MASM")) {
        read_item(item);
      }
    }
    read_link();
    for (const char* const event : {"PreBuildEvent", "PreLinkEvent", "PostBuildEvent"}) {
      if (const std::string command = value_of(project_.definitions[event], "Command");
          !command.empty() && !matches(command, R"((?i)cudart\S*\.dll)")) {
        note(fmt::format("the {} was not carried over: {}", event, split(command, '\n')[0]));
      }
    }
    for (const std::string& text : project_.notes) {
      add_once(build_.notes, text);
    }
    return std::move(target_);
  }

  [[nodiscard]] std::vector<std::string> references() const {
    std::vector<std::string> paths;
    for (const ProjectItem& item : project_.items) {
      if (item.type == "ProjectReference") {
        paths.push_back(locate(item.path));
      }
    }
    return paths;
  }

 private:
  void note(const std::string& text) { add_once(build_.notes, file_.path + ": " + text); }
  [[nodiscard]] std::string locate(const std::string& path) const {
    return find_on_disk(tree_, file_.folder(), path);
  }

  void read_item(const ProjectItem& item) {
    const std::string path = locate(item.path);
    const bool runs_nvcc =
        item.type == "CudaCompile" || contains(value_of(item.metadata, "Command"), "nvcc");
    if (!language_by_name(path) || (item.type == "CustomBuild" && !runs_nvcc)) {
      note(fmt::format("the build step for {} was not carried over", path));
      return;
    }
    std::vector<std::string> paths = files_named(path);
    if (paths.empty()) {
      note(fmt::format("{} is listed and does not exist", path));
    }
    for (const std::string& excluded : list_of(value_of(item.metadata, "Exclude"))) {
      std::ranges::for_each(files_named(locate(excluded)),
                            [&](const std::string& one) { std::erase(paths, one); });
    }
    for (const std::string& one : paths) {
      const bool is_cxx = value_of(item.metadata, "CompileAs") == "CompileAsCpp";
      BuildSource source{one, runs_nvcc ? Language::cuda
                              : is_cxx  ? Language::cxx
                                        : language_by_name(one).value_or(Language::cxx)};
      // CUDA's build rules take over the host compiler's folders and defines.
      read_settings(runs_nvcc ? project_.definitions["ClCompile"] : item.metadata, source);
      if (runs_nvcc) {
        read_settings(item.metadata, source);
      }
      target_.sources.push_back(std::move(source));
    }
  }

  [[nodiscard]] std::vector<std::string> files_named(const std::string& path) const {
    if (!contains(path, "*")) {
      const SourceFile* const moved =
          matches(path, "^[A-Za-z]:") ? tree_.nearest_to(path) : nullptr;
      return moved != nullptr                  ? std::vector{moved->path}
             : fs::exists(tree_.root() / path) ? std::vector{path}
                                               : std::vector<std::string>();
    }
    const Pattern glob(
        "(?i)^\\Q" +
        replace_all(replace_all(replace_all(path, "**/", "\x01"), "*", "\\E[^/]*\\Q"), "\x01",
                    "\\E(.*/)?\\Q") +
        "\\E$");
    std::vector<std::string> paths;
    for (const SourceFile& file : tree_.files()) {
      if (glob.find(file.path)) {
        paths.push_back(file.path);
      }
    }
    return paths;
  }

  void add_define(BuildSource& source, const std::string& define) {
    const bool is_for_windows = matches(
        define,
        R"(^(_?WIN(32|64|DOWS|DLL)\w*|WINVER|_CONSOLE|_LIB|_USRDLL|_MBCS|_?UNICODE|NOMINMAX|_(CRT|SCL|AFX|ATL)\w*|_DEBUG)\b)");
    if (contains(define, "$(")) {
      note(fmt::format("the define {} has a macro that is not set in the project", define));
    } else {
      add_once(source.settings, {Setting::Kind::define, define, is_for_windows ? on_windows : ""});
    }
  }

  /// Nothing for the toolkit's and Visual Studio's own folders.
  std::optional<std::string> folder_for(const std::string& written) {
    std::string folder = locate(written);
    if (is_in_toolkit(folder) ||
        matches(folder,
                R"((?i)^\$\((cuda|VC|Windows|IncludePath|LibraryPath|OutDir|IntDir|NETFX))")) {
      return std::nullopt;
    }
    if (contains(folder, "$(") ||
        (!matches(folder, "^[A-Za-z]:") && !fs::exists(tree_.root() / folder))) {
      note(fmt::format("the folder {} was not found, and was left out", written));
      return std::nullopt;
    }
    return folder;
  }

  void add_include(BuildSource& source, const std::string& written) {
    if (const std::optional<std::string> folder = folder_for(written)) {
      add_once(source.settings,
               {Setting::Kind::include, *folder, matches(*folder, "^[A-Za-z]:") ? on_windows : ""});
    }
  }

  static void add_standard(BuildSource& source, const std::string& written) {
    if (const Match standard = search(written, R"(\d\d|latest)")) {
      add_once(source.settings,
               {Setting::Kind::standard, standard[0] == "latest" ? "20" : standard[0]});
    }
  }

  /// Settings that change what a program does. The presets decide warnings and optimisation.
  void note_unread(const Metadata& metadata) {
    for (const auto& [name, value] : metadata) {
      if (!is_listed(value, "NotSet Precise Console Default 0 1") && !value.empty() &&
          is_listed(name,
                    "EnableEnhancedInstructionSet FloatingPointModel StructMemberAlignment "
                    "CallingConvention StackReserveSize SubSystem ModuleDefinitionFile "
                    "EntryPointSymbol DelayLoadDLLs")) {
        note(fmt::format("{} = {} was not carried over", name, value));
      }
    }
  }

  void read_settings(const Metadata& metadata, BuildSource& source) {
    const auto is_on = [&](const char* name) {
      return is_listed(to_lower(value_of(metadata, name)), "true 1");
    };
    for (const std::string& define : list_of(value_of(metadata, "PreprocessorDefinitions") + ";" +
                                             value_of(metadata, "Defines"))) {
      add_define(source, define);
    }
    for (const std::string& folder : list_of(value_of(metadata, "AdditionalIncludeDirectories") +
                                             ";" + value_of(metadata, "Include") + ";" +
                                             value_of(project_.properties, "includepath"))) {
      add_include(source, folder);
    }
    add_standard(source, value_of(metadata, source.language == Language::c ? "LanguageStandard_C"
                                                                           : "LanguageStandard"));
    for (const std::string& name : list_of(value_of(metadata, "UndefinePreprocessorDefinitions"))) {
      std::erase_if(source.settings, [&](const Setting& one) {
        return one.value.substr(0, one.value.find('=')) == name;
      });
    }
    note_unread(metadata);
    for (const std::string& header : list_of(value_of(metadata, "ForcedIncludeFiles"))) {
      add_once(source.settings,
               {Setting::Kind::option, "-include " + locate(header), "$<NOT:" + with_msvc + ">"});
    }
    if (is_on("OpenMPSupport") ||
        contains(value_of(metadata, "AdditionalCompilerOptions"), "openmp")) {
      target_.packages.insert("OpenMP");
    }
    target_.is_separable = target_.is_separable || is_on("GenerateRelocatableDeviceCode");
    if (value_of(metadata, "RuntimeLibrary") == "MultiThreaded") {
      target_.msvc_runtime = "MultiThreaded$<$<CONFIG:Debug>:Debug>";
    }
    if (is_on("FastMath")) {
      add_once(source.settings, {Setting::Kind::option, "--use_fast_math"});
    }
    if (const int registers = leading_number(value_of(metadata, "MaxRegCount")); registers > 0) {
      add_once(source.settings,
               {Setting::Kind::option, fmt::format("-maxrregcount={}", registers)});
    }
    read_options(value_of(metadata, "AdditionalOptions") + " " +
                     value_of(metadata, "ExtraNvccOptions") + " " +
                     search(value_of(metadata, "Command"), R"(nvcc(?:\.exe)?"?(.*))")[1],
                 source);
  }

  void read_options(const std::string& text, BuildSource& source) {
    std::vector<std::string> for_nvcc;
    const std::string options =
        pattern(R"(-Xcompiler[ =]+("[^"]*"|\S+)|-ccbin[ =]+("[^"]*"|\S+)|%\(\w+\))")
            .replace(text, "");
    for (const std::string& word :
         split_words(replace_all(pattern(R"((?<=/[DI])\s+)").replace(options, ""), "\\", "/"))) {
      if (word.starts_with("/D")) {
        add_define(source, word.substr(2));
      } else if (word.starts_with("/I")) {
        add_include(source, word.substr(2));
      } else if (word.starts_with("/openmp")) {
        target_.packages.insert("OpenMP");
      } else if (word.starts_with("/std:")) {
        add_standard(source, contains(word, "++") == (source.language != Language::c) ? word : "");
      } else if (matches(word, "^/[A-Za-z][^/]*$") && source.language != Language::cuda) {
        add_once(source.settings, {Setting::Kind::option, word, with_msvc});
      } else if (!word.starts_with('/') || !for_nvcc.empty()) {
        for_nvcc.push_back(word);
      }
    }
    const CommandLine line =
        read_command_line(for_nvcc, Tool::nvcc, [](const std::string& path) { return path; });
    target_.is_separable = target_.is_separable || line.link.is_separable;
    for (const Setting& setting : line.settings) {
      if (setting.kind == Setting::Kind::define) {
        add_define(source, setting.value);
      } else if (setting.kind == Setting::Kind::include) {
        add_include(source, setting.value);
      } else if (source.language == Language::cuda) {
        add_once(source.settings, setting);
      }
    }
  }

  void read_link() {
    const Metadata& link = project_.definitions["Link"];
    note_unread(link);
    for (const std::string& entry : list_of(value_of(link, "AdditionalDependencies"))) {
      const std::string name =
          fs::path(replace_all(replace_all(entry, "\\", "/"), "\"", "")).stem().string();
      BuildTarget sorted;
      add_library(sorted, name);
      if (sorted.libraries.empty()) {
        add_library(target_, name);
      } else if (!contains(name, "$(") &&
                 !is_listed(to_lower(name),
                            "kernel32 user32 gdi32 winspool comdlg32 advapi32 shell32 ole32 "
                            "oleaut32 uuid odbc32 odbccp32")) {
        add_once(target_.windows_libraries, name);
      }
    }
    for (const std::string& written : list_of(value_of(link, "AdditionalLibraryDirectories"))) {
      if (const std::optional<std::string> folder =
              target_.windows_libraries.empty() ? std::nullopt : folder_for(written)) {
        add_once(target_.library_folders, *folder);
      }
    }
    // Windows has the math functions in its C library.
    if (std::ranges::any_of(target_.sources, [](const BuildSource& source) {
          return source.language == Language::c;
        })) {
      add_library(target_, "m");
    }
  }

  const SourceTree& tree_;
  const SourceFile& file_;
  EvaluatedProject project_;
  Build& build_;
  BuildTarget target_;
};

/// Puts the defines and folders that only one of the two configurations has under a condition.
void merge_debug_settings(BuildTarget& release, const BuildTarget& debug) {
  const auto under = [](const Setting& setting, const std::string& test) {
    return setting.condition.empty() ? test : fmt::format("$<AND:{},{}>", setting.condition, test);
  };
  for (BuildSource& source : release.sources) {
    const auto twin = std::ranges::find(debug.sources, source.path, &BuildSource::path);
    if (twin == debug.sources.end()) {
      continue;
    }
    const std::vector<Setting> own = source.settings;
    for (Setting& setting : source.settings) {
      if (setting.kind <= Setting::Kind::include &&
          std::ranges::find(twin->settings, setting) == twin->settings.end()) {
        setting.condition = under(setting, "$<NOT:$<CONFIG:Debug>>");
      }
    }
    for (const Setting& setting : twin->settings) {
      if (setting.kind <= Setting::Kind::include && setting.value != "_DEBUG" &&
          std::ranges::find(own, setting) == own.end()) {
        source.settings.push_back({setting.kind, setting.value, under(setting, "$<CONFIG:Debug>")});
      }
    }
  }
}

}  // namespace

Build read_visual_studio(const SourceTree& tree) {
  Build build{"the Visual Studio project"};
  const std::vector<ListedProject> projects = list_projects(tree, build);
  std::vector<std::vector<std::string>> references;
  for (const ListedProject& project : projects) {
    ProjectReader release(tree, *project.file,
                          evaluate_project(tree, *project.file, project.solution_folder, "Release"),
                          build);
    Build unused;
    build.targets.push_back(release.read());
    merge_debug_settings(
        build.targets.back(),
        ProjectReader(tree, *project.file,
                      evaluate_project(tree, *project.file, project.solution_folder, "Debug"),
                      unused)
            .read());
    references.push_back(release.references());
  }
  for (std::size_t user = 0; user < projects.size(); ++user) {
    for (std::size_t used = 0; used < projects.size(); ++used) {
      const auto is_its_library = [&](const std::string& name) {
        return to_lower("lib" + name) == to_lower(build.targets[used].name);
      };
      const bool is_used =
          std::erase_if(build.targets[user].windows_libraries, is_its_library) > 0 ||
          contains(projects[user].entry, projects[used].id) ||
          std::ranges::find(references[user], projects[used].file->path) != references[user].end();
      if (is_used && user != used && build.targets[used].type != BuildTarget::Type::program) {
        add_once(build.targets[user].uses, used);
      }
    }
    if (!build.targets[user].windows_libraries.empty()) {
      build.notes.push_back(fmt::format("{}: these libraries are linked on Windows only: {}",
                                        projects[user].file->path,
                                        fmt::join(build.targets[user].windows_libraries, " ")));
    }
  }
  return build;
}

}  // namespace cuweld

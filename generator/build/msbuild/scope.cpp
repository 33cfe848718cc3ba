#include "build/msbuild/scope.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace cuweld::msbuild {

std::vector<Element> Element::children() const {
  std::vector<Element> elements;
  for (const pugi::xml_node child : elements_in(node)) {
    elements.push_back({file, child});
  }
  return elements;
}

ProjectScope::ProjectScope(Workspace& shared, const XmlFile& file, const SourceFile* solution,
                           std::string configuration_name)
    : workspace(shared), project(file), configuration(std::move(configuration_name)) {
  const fs::path path = project.path();
  const std::string name = split(configuration, '|').front();
  const std::string platform = split(configuration, '|').back();
  const bool is_win32 = is_same_name(platform, "Win32");
  // Visual Studio's own files set these.
  result.properties = {{"ConfigurationName", name},
                       {"PlatformName", platform},
                       {"PlatformTarget", is_win32 ? "x86" : platform},
                       {"PlatformShortName", is_win32 ? "x86" : platform},
                       {"PlatformArchitecture", is_win32 ? "32" : "64"},
                       {"OS", "Windows_NT"},
                       {"VisualStudioVersion", "17.0"},
                       {"MSBuildVersion", "17.0.0"},
                       {"DefaultPlatformToolset", "v143"},
                       {"ProjectName", escaped(path.stem().string())},
                       {"ProjectFileName", escaped(path.filename().string())},
                       {"ProjectPath", escaped(workspace.paths.full_path(path))},
                       {"ProjectDir", folder_property(project.folder())}};
  set_global("Configuration", name);
  set_global("Platform", platform);
  set_global("MSBuildProjectName", escaped(path.stem().string()));
  set_global("MSBuildProjectFile", escaped(path.filename().string()));
  set_global("MSBuildProjectExtension", escaped(path.extension().string()));
  set_global("MSBuildProjectFullPath", escaped(workspace.paths.full_path(path)));
  set_global("MSBuildProjectDirectory", escaped(workspace.paths.full_path(project.folder())));
  if (solution != nullptr) {
    set_global("SolutionDir", folder_property(solution->folder()));
    set_global("SolutionName", escaped(fs::path(solution->path).stem().string()));
    set_global("SolutionFileName", escaped(fs::path(solution->path).filename().string()));
    set_global("SolutionPath", escaped(workspace.paths.full_path(solution->path)));
  }
}

std::string ProjectScope::folder_property(const fs::path& folder) const {
  return escaped(workspace.paths.full_path(folder)) + "\\";
}

void ProjectScope::set_global(const std::string& name, std::string value) {
  result.properties[name] = std::move(value);
  global_names_.insert(name);
}

void ProjectScope::set_property(const std::string& name, std::string value) {
  if (!global_names_.contains(name)) {
    result.properties[name] = std::move(value);
  }
}

std::optional<std::string> ProjectScope::property(std::string_view name,
                                                  const XmlFile& file) const {
  if (const auto found = result.properties.find(name); found != result.properties.end()) {
    return found->second;
  }
  const fs::path path = file.path();
  const Metadata of_this_file = {
      {"MSBuildThisFile", escaped(path.filename().string())},
      {"MSBuildThisFileName", escaped(path.stem().string())},
      {"MSBuildThisFileExtension", escaped(path.extension().string())},
      {"MSBuildThisFileFullPath", escaped(workspace.paths.full_path(path))},
      {"MSBuildThisFileDirectory", folder_property(file.folder())}};
  if (const auto found = of_this_file.find(name); found != of_this_file.end()) {
    return found->second;
  }
  return std::nullopt;
}

bool ProjectScope::is_empty_if_unset(std::string_view name) const {
  // Visual Studio's templates test or use these, and leave them empty.
  const bool is_usually_empty = matches(name, R"((?ix) ^ (?:
      CudaToolkitCustomDir | (?:No)?Inherit | UseDebugLibraries | PlatformToolset | UseOf\w+
    | Solution\w+ | DesignTimeBuild | ImportDirectoryBuild\w+ | MSBuildAllProjects
  ) $)");
  return (is_usually_empty || declared_names_.contains(name)) && !is_set_by_installation(name);
}

void ProjectScope::close_gaps() {
  for (auto& [name, value] : result.properties) {
    for (const std::string& gap : gaps_in(value)) {
      if (is_empty_if_unset(gap)) {
        value = replace_all(value, fmt::format("$({})", gap), "");
      }
    }
  }
}

std::string ProjectScope::assume_empty(std::string_view text) {
  std::string value(text);
  for (const std::string& name : gaps_in(text)) {
    if (name != name_in_unknown_gap && !is_set_by_installation(name)) {
      assumed_names_.insert(name);
      value = replace_all(value, fmt::format("$({})", name), "");
    }
  }
  return value;
}

std::optional<std::string> ProjectScope::path_metadata(const ProjectItem& item,
                                                       std::string_view name) const {
  if (!matches(name, "(?i)^(Identity|Filename|Extension|FullPath|Directory|\\w+Dir)$")) {
    return std::nullopt;
  }
  const std::size_t name_start = item.path.find_last_of("/\\") + 1;
  const std::string file = item.path.substr(name_start);
  const std::size_t dot = std::min(file.rfind('.'), file.size());
  const std::string full =
      workspace.paths.full_path(workspace.paths.normalise(project.folder(), item.path));
  const std::size_t root_end = full.find('\\') + 1;
  const Metadata parts = {{"Identity", item.path},
                          {"Filename", file.substr(0, dot)},
                          {"Extension", file.substr(dot)},
                          {"RelativeDir", item.path.substr(0, name_start)},
                          {"RecursiveDir", item.recursive_folder},
                          {"FullPath", full},
                          {"RootDir", full.substr(0, root_end)},
                          {"Directory", full.substr(root_end, full.rfind('\\') + 1 - root_end)}};
  const auto found = parts.find(name);
  return found != parts.end() ? std::optional(escaped(found->second)) : std::nullopt;
}

void ProjectScope::note(const Place& place, std::string_view text) {
  std::string line = fmt::format("{}: {}", place.text(), text);
  if (noted_.insert(line).second) {
    result.notes.push_back(std::move(line));
  }
}

void ProjectScope::fill_in_paths(ProjectItem& item) const {
  for (auto& [name, value] : item.metadata) {
    const std::string written = value;
    for (const Match& use : pattern(R"(%\((\w+)\))").find_all(written)) {
      if (const std::optional<std::string> part = path_metadata(item, use.view(1))) {
        value = replace_all(value, use.view(0), *part);
      }
    }
  }
}

void ProjectScope::finish() {
  for (ProjectItem& item : result.items) {
    fill_in_paths(item);
  }
  for (const std::string& name : assumed_names_) {
    if (!is_empty_if_unset(name)) {
      note(result.gaps[name],
           fmt::format("$({}) is not set in the project, and was taken as empty", name));
    }
  }
}

}  // namespace cuweld::msbuild

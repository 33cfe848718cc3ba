#include "build/msbuild/scope.hpp"

#include <fmt/format.h>

#include "build/msbuild/paths.hpp"
#include "build/msbuild/xml.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

ProjectScope::ProjectScope(const SourceTree& sources, const SourceFile& file,
                           const fs::path& solution_folder)
    : tree(sources), project(file) {
  const auto as_macro = [&](const fs::path& folder) {
    return (tree.root() / folder / "").generic_string();
  };
  const std::string name = fs::path(project.path).stem().string();
  result.properties = {{"solutiondir", as_macro(solution_folder)},
                       {"projectdir", as_macro(project.folder())},
                       {"msbuildprojectdirectory", as_macro(project.folder())},
                       {"projectname", name},
                       {"msbuildprojectname", name},
                       {"noinherit", ""},
                       {"inherit", ""}};
}

void ProjectScope::choose_configuration(pugi::xml_node root, const std::string& wanted) {
  int best = -1;
  for (const pugi::xpath_node& found : root.select_nodes(
           "ItemGroup/ProjectConfiguration/@Include | Configurations/Configuration/@Name")) {
    const std::string name = found.attribute().value();
    const int score = 4 * static_cast<int>(name.starts_with(wanted + "|")) +
                      2 * static_cast<int>(name.starts_with(wanted)) +
                      static_cast<int>(name.ends_with("|x64"));
    if (score > best) {
      best = score;
      configuration = name;
    }
    if (!matches(name, R"(^(Debug|Release)\|)") && wanted == "Release") {
      result.notes.push_back(fmt::format("{}: only Debug and Release are carried over, not {}",
                                         project.path, split(name, '|')[0]));
    }
  }
  if (configuration.empty()) {
    configuration = wanted + "|x64";
  }
  result.properties["configuration"] = result.properties["configurationname"] =
      split(configuration, '|').front();
  result.properties["platform"] = result.properties["platformname"] =
      split(configuration, '|').back();
}

std::string ProjectScope::expand(const std::string& text, bool keeps_unknown) const {
  constexpr std::size_t longest_value = 1 << 20;
  std::string expanded = text;
  for (const Match& macro : pattern(R"(\$\((\w+)\))").find_all(text)) {
    const auto value = result.properties.find(to_lower(macro.view(1)));
    if (value != result.properties.end() || !keeps_unknown) {
      expanded = replace_all(expanded, macro.view(0),
                             value != result.properties.end() ? value->second : "");
    }
    if (expanded.size() > longest_value) {
      throw Error(
          fmt::format("{}:1: the macro {} grows past the limit of 1 MiB", project.path, macro[0]),
          "remove the property that repeats itself");
    }
  }
  return expanded;
}

void ProjectScope::set(Metadata& metadata, const std::string& name,
                       const std::string& value) const {
  metadata[name] = replace_all(expand(value), "%(" + name + ")", metadata[name]);
}

pugi::xml_node ProjectScope::load_sheet(const std::string& written, fs::path& folder, int depth) {
  const std::string path = find_on_disk(tree, folder, expand(written));
  if (contains(path, "$(") || depth > deepest_nesting || !fs::is_regular_file(tree.root() / path) ||
      !sheets_.try_emplace(path).second) {
    if (!matches(
            written,
            R"((?i)VCTargetsPath|UserRootDir|VCInstallDir|CUDA[ \d.]+\.(props|targets)|MSBuild(Tools|Ext|Bin))") &&
        !sheets_.contains(path)) {
      result.notes.push_back(
          fmt::format("{} imports {}, which was not found", project.path, written));
    }
    return {};
  }
  if (fs::file_size(tree.root() / path) > SourceTree::largest_file) {
    throw Error(path + ":1: the file is past the limit of 32 MiB",
                "check that it is a property sheet");
  }
  load_xml(sheets_[path], path, SavedText(read_file(tree.root() / path)).text());
  folder = fs::path(path).parent_path();
  return sheets_[path].document_element();
}

}  // namespace cuweld

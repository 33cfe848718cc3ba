#include "build/msbuild/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "build/msbuild/xml.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr int deepest_nesting = 50;

/// MSBuild writes ; as %3B.
std::string unescaped(std::string_view text) {
  std::string result(text);
  for (const Match& code : pattern("%([2-7][0-9A-Fa-f])").find_all(text)) {
    result = replace_all(result, code[0],
                         std::string(1, static_cast<char>(std::stoi(code[1], nullptr, 16))));
  }
  return result;
}

/// Older projects name their tools and settings differently, and number their choices.
std::pair<std::string, std::string> in_newer_terms(const std::string& name,
                                                   const std::string& value) {
  constexpr std::array runtimes = {"MultiThreaded", "MultiThreadedDebug", "MultiThreadedDLL",
                                   "MultiThreadedDebugDLL"};
  if (name == "RuntimeLibrary" && is_any_of(value, {"0", "1", "2", "3"})) {
    return {name, runtimes.at(leading_number(value))};
  }
  if (name == "CompileAs" && value == "2") {
    return {name, "CompileAsCpp"};
  }
  if (name == "OpenMP") {
    return {"OpenMPSupport", value};
  }
  if (name == "CommandLine") {
    return {"Command", value};
  }
  if (is_any_of(name,
                {"PreprocessorDefinitions", "AdditionalIncludeDirectories",
                 "AdditionalLibraryDirectories", "AdditionalDependencies", "Include", "Defines"})) {
    const Pattern& gap =
        pattern(name == "AdditionalDependencies" ? R"((?<=\.lib|\.lib")\s+)" : ",");
    return {name, fmt::format("{};%({})", gap.replace(value, ";"), name)};
  }
  return {name, value};
}

std::string newer_tool(const std::string& name) {
  static const std::map<std::string, std::string> tools = {
      {"VCCLCompilerTool", "ClCompile"},
      {"VCLinkerTool", "Link"},
      {"VCLibrarianTool", "Link"},
      {"VCCustomBuildTool", "CustomBuild"},
      {"VCPreBuildEventTool", "PreBuildEvent"},
      {"VCPostBuildEventTool", "PostBuildEvent"}};
  if (tools.contains(name)) {
    return tools.at(name);
  }
  return contains(to_lower(name), "cuda") ? "CudaCompile" : name;
}

std::string newer_configuration_type(int number) {
  static const std::map<int, std::string> types = {
      {1, "Application"}, {2, "DynamicLibrary"}, {4, "StaticLibrary"}};
  return types.contains(number) ? types.at(number) : "Utility";
}

std::string item_type_for(FileKind kind) {
  if (kind == FileKind::cuda) {
    return "CudaCompile";
  }
  return kind == FileKind::c || kind == FileKind::cxx ? "ClCompile" : "None";
}

std::vector<std::string> split_at_word(const std::string& text, const std::string& word) {
  return split(pattern(R"((?i)\s+)" + word + R"(\s+)").replace(text, "\x01"), '\x01');
}

/// The entry of `folder` that has this name in any letter case, or else the name as it is.
fs::path name_on_disk(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) {
    return name;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    if (to_lower(entry.path().filename().string()) == to_lower(name.string())) {
      return entry.path().filename();
    }
  }
  return name;
}

class Evaluator {
 public:
  Evaluator(const SourceTree& tree, const SourceFile& project, const fs::path& solution_folder)
      : tree_(tree), project_(project) {
    const auto as_macro = [&](const fs::path& folder) {
      return (tree.root() / folder / "").generic_string();
    };
    const std::string name = fs::path(project.path).stem().string();
    result_.properties = {{"solutiondir", as_macro(solution_folder)},
                          {"projectdir", as_macro(project.folder())},
                          {"msbuildprojectdirectory", as_macro(project.folder())},
                          {"projectname", name},
                          {"msbuildprojectname", name},
                          {"noinherit", ""},
                          {"inherit", ""}};
  }

  EvaluatedProject run(const std::string& wanted) {
    pugi::xml_document document;
    load_xml(document, project_.path, project_.text());
    const pugi::xml_node root = document.document_element();
    if (!is_any_of(root.name(), {"Project", "VisualStudioProject"})) {
      throw Error(fmt::format("{}:1: this is not a Visual Studio project", project_.path),
                  "restore the file from version control, or move it out of the tree");
    }
    choose_configuration(root, wanted);
    if (root.name() == std::string_view("Project")) {
      read_directory_sheet();
      read_project(root, project_.folder(), 0);
      for (const pugi::xml_node node : pending_items_) {
        read_item(node);
      }
    } else {
      read_old_project(root);
    }
    return std::move(result_);
  }

 private:
  void choose_configuration(pugi::xml_node root, const std::string& wanted) {
    int best = -1;
    for (const pugi::xpath_node& found : root.select_nodes(
             "ItemGroup/ProjectConfiguration/@Include | Configurations/Configuration/@Name")) {
      const std::string name = found.attribute().value();
      const int score = 4 * static_cast<int>(name.starts_with(wanted + "|")) +
                        2 * static_cast<int>(name.starts_with(wanted)) +
                        static_cast<int>(name.ends_with("|x64"));
      if (score > best) {
        best = score;
        configuration_ = name;
      }
      if (!matches(name, R"(^(Debug|Release)\|)") && wanted == "Release") {
        result_.notes.push_back(fmt::format("{}: only Debug and Release are carried over, not {}",
                                            project_.path, split(name, '|')[0]));
      }
    }
    if (configuration_.empty()) {
      configuration_ = wanted + "|x64";
    }
    result_.properties["configuration"] = result_.properties["configurationname"] =
        split(configuration_, '|').front();
    result_.properties["platform"] = result_.properties["platformname"] =
        split(configuration_, '|').back();
  }

  /// In a condition, an unknown macro is empty, as it would be on a machine that lacks it.
  [[nodiscard]] std::string expand(const std::string& text, bool keeps_unknown = true) const {
    constexpr std::size_t longest_value = 1 << 20;
    std::string result = text;
    for (const Match& macro : pattern(R"(\$\((\w+)\))").find_all(text)) {
      const auto value = result_.properties.find(to_lower(macro.view(1)));
      if (value != result_.properties.end() || !keeps_unknown) {
        result = replace_all(result, macro.view(0),
                             value != result_.properties.end() ? value->second : "");
      }
      if (result.size() > longest_value) {
        throw Error(fmt::format("{}:1: the macro {} grows past the limit of 1 MiB", project_.path,
                                macro[0]),
                    "remove the property that repeats itself");
      }
    }
    return result;
  }

  [[nodiscard]] bool term_holds(const std::string& term, const fs::path& folder) const {
    if (const Match exists = search(term, R"((?i)(!?)\s*exists\s*\(\s*'([^']*)')")) {
      const bool is_there =
          !exists[2].empty() && fs::exists(tree_.root() / find_on_disk(tree_, folder, exists[2]));
      return is_there == exists[1].empty();
    }
    if (const Match test =
            search(term, R"(^[\s(]*'?([^'=!]*?)'?\s*([=!])=\s*'?([^']*?)'?[\s)]*$)")) {
      const bool are_equal = to_lower(test.view(1)) == to_lower(test.view(3));
      return are_equal == (test[2] == "=");
    }
    return matches(term, "(?i)^\\s*'?true");
  }

  [[nodiscard]] bool holds(pugi::xml_node node, const fs::path& folder) const {
    const std::string condition = expand(node.attribute("Condition").value(), false);
    if (trim(condition).empty()) {
      return true;
    }
    return std::ranges::any_of(split_at_word(condition, "or"), [&](const std::string& choice) {
      return std::ranges::all_of(split_at_word(choice, "and"),
                                 [&](const std::string& term) { return term_holds(term, folder); });
    });
  }

  void set(Metadata& metadata, const std::string& name, const std::string& value) const {
    metadata[name] = replace_all(expand(value), "%(" + name + ")", metadata[name]);
  }

  void read_metadata(pugi::xml_node node, Metadata& metadata) const {
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element && holds(child, project_.folder())) {
        set(metadata, child.name(), std::string(trim(child.text().get())));
      }
    }
  }

  /// The root of a property sheet, or null for one of Visual Studio's own.
  pugi::xml_node load_sheet(const std::string& written, fs::path& folder, int depth) {
    const std::string path = find_on_disk(tree_, folder, expand(written));
    if (contains(path, "$(") || depth > deepest_nesting ||
        !fs::is_regular_file(tree_.root() / path) || !sheets_.try_emplace(path).second) {
      if (!matches(
              written,
              R"((?i)VCTargetsPath|UserRootDir|VCInstallDir|CUDA[ \d.]+\.(props|targets)|MSBuild(Tools|Ext|Bin))") &&
          !sheets_.contains(path)) {
        result_.notes.push_back(
            fmt::format("{} imports {}, which was not found", project_.path, written));
      }
      return {};
    }
    if (fs::file_size(tree_.root() / path) > SourceTree::largest_file) {
      throw Error(path + ":1: the file is past the limit of 32 MiB",
                  "check that it is a property sheet");
    }
    load_xml(sheets_[path], path, SavedText(read_file(tree_.root() / path)).text());
    folder = fs::path(path).parent_path();
    return sheets_[path].document_element();
  }

  void read_project(pugi::xml_node parent, const fs::path& folder, int depth) {
    for (const pugi::xml_node node : parent.children()) {
      result_.properties["msbuildthisfiledirectory"] =
          (tree_.root() / folder / "").generic_string();
      const std::string_view name = node.name();
      if (depth > deepest_nesting || !holds(node, folder)) {
        continue;
      }
      if (is_any_of(name, {"ImportGroup", "Choose", "When", "PropertyGroup", "ItemDefinitionGroup",
                           "ItemGroup"})) {
        read_project(node, folder, depth + 1);
      } else if (name == "Import") {
        fs::path sheet_folder = folder;
        const pugi::xml_node sheet =
            load_sheet(node.attribute("Project").value(), sheet_folder, depth);
        read_project(sheet, sheet_folder, depth + 1);
      } else if (parent.name() == std::string_view("PropertyGroup")) {
        result_.properties[to_lower(name)] = expand(std::string(trim(node.text().get())));
      } else if (parent.name() == std::string_view("ItemDefinitionGroup")) {
        read_metadata(node, result_.definitions[node.name()]);
      } else if (parent.name() == std::string_view("ItemGroup")) {
        pending_items_.push_back(node);
      } else if (name == "Target") {
        result_.notes.push_back(fmt::format("{}: the MSBuild target {} was not carried over",
                                            project_.path, node.attribute("Name").value()));
      }
    }
  }

  /// For an element with Remove or Update.
  void change_items(pugi::xml_node node) {
    for (ProjectItem& item : result_.items) {
      if (item.type == node.name() && !node.attribute("Remove").empty()) {
        item.metadata["Exclude"] += ";" + expand(node.attribute("Remove").value());
      } else if (item.type == node.name() &&
                 item.path == expand(node.attribute("Update").value())) {
        read_metadata(node, item.metadata);
      }
    }
  }

  void read_item(pugi::xml_node node) {
    if (node.attribute("Include").empty()) {
      change_items(node);
    }
    for (const std::string& path : split(expand(node.attribute("Include").value()), ';')) {
      if (!trim(path).empty()) {
        result_.items.push_back({node.name(), path, result_.definitions[node.name()]});
        result_.items.back().metadata["Exclude"] = expand(node.attribute("Exclude").value());
        read_metadata(node, result_.items.back().metadata);
      }
    }
  }

  /// MSBuild imports the nearest one by itself.
  void read_directory_sheet() {
    fs::path folder = project_.folder();
    while (!folder.empty() && !fs::exists(tree_.root() / folder / "Directory.Build.props")) {
      folder = folder.parent_path();
    }
    if (fs::exists(tree_.root() / folder / "Directory.Build.props")) {
      const pugi::xml_node sheet = load_sheet("Directory.Build.props", folder, 0);
      read_project(sheet, folder, 1);
    }
  }

  void read_old_tools(pugi::xml_node parent,
                      const std::function<Metadata&(const std::string&)>& metadata_of) const {
    for (const pugi::xml_node tool : parent.children("Tool")) {
      Metadata& metadata = metadata_of(newer_tool(tool.attribute("Name").value()));
      for (const pugi::xml_attribute attribute : tool.attributes()) {
        const auto [name, value] = in_newer_terms(attribute.name(), attribute.value());
        set(metadata, name, value);
      }
    }
  }

  void read_old_settings(pugi::xml_node node, const fs::path& folder, int depth) {
    for (const std::string& written :
         split(node.attribute("InheritedPropertySheets").value(), ';')) {
      fs::path sheet_folder = folder;
      if (const pugi::xml_node sheet =
              written.empty() ? pugi::xml_node()
                              : load_sheet(replace_all(written, "\"", ""), sheet_folder, depth)) {
        read_old_settings(sheet, sheet_folder, depth + 1);
      }
    }
    for (const pugi::xml_node macro : node.children("UserMacro")) {
      result_.properties[to_lower(macro.attribute("Name").value())] =
          expand(macro.attribute("Value").value());
    }
    read_old_tools(node,
                   [&](const std::string& tool) -> Metadata& { return result_.definitions[tool]; });
  }

  void read_old_project(pugi::xml_node root) {
    result_.properties["projectname"] =
        root.attribute("Name").as_string(result_.properties["projectname"].c_str());
    const pugi::xml_node settings =
        root.child("Configurations")
            .find_child_by_attribute("Configuration", "Name", configuration_.c_str());
    result_.properties["configurationtype"] =
        newer_configuration_type(settings.attribute("ConfigurationType").as_int(1));
    read_old_settings(settings, project_.folder(), 0);
    for (const pugi::xpath_node& found : root.select_nodes("Files//File")) {
      const std::string path = found.node().attribute("RelativePath").value();
      ProjectItem item{item_type_for(kind_of(replace_all(path, "\\", "/"))), path, {}};
      item.metadata = result_.definitions[item.type];
      const pugi::xml_node own =
          found.node().find_child_by_attribute("FileConfiguration", "Name", configuration_.c_str());
      read_old_tools(own, [&](const std::string& tool) -> Metadata& {
        if (is_any_of(tool, {"CustomBuild", "CudaCompile"})) {
          item.type = tool;
        }
        return item.metadata;
      });
      item.metadata["ExcludedFromBuild"] = own.attribute("ExcludedFromBuild").value();
      result_.items.push_back(std::move(item));
    }
  }

  const SourceTree& tree_;
  const SourceFile& project_;
  EvaluatedProject result_;
  std::string configuration_;
  std::map<std::string, pugi::xml_document> sheets_;
  /// MSBuild reads items after all definitions, wherever they stand.
  std::vector<pugi::xml_node> pending_items_;
};

}  // namespace

std::string value_of(const Metadata& metadata, const std::string& name) {
  return metadata.contains(name) ? metadata.at(name) : "";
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

EvaluatedProject evaluate_project(const SourceTree& tree, const SourceFile& project,
                                  const fs::path& solution_folder,
                                  const std::string& configuration) {
  return Evaluator(tree, project, solution_folder).run(configuration);
}

std::string find_on_disk(const SourceTree& tree, const fs::path& folder,
                         const std::string& windows_path) {
  std::string path =
      replace_all(replace_all(replace_all(trim(windows_path), "\"", ""), "\\", "/"), "%20", " ");
  if (matches(path, R"(^[A-Za-z]:|^//|\$\()")) {
    return path;
  }
  fs::path found;
  for (const fs::path& part :
       (tree.root() / folder / path).lexically_normal().lexically_relative(tree.root())) {
    if (!part.empty()) {
      found /= name_on_disk(tree.root() / found, part);
    }
  }
  return found.generic_string();
}

}  // namespace cuweld

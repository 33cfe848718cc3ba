#include <fmt/format.h>

#include <algorithm>

#include "build/msbuild/paths.hpp"
#include "build/msbuild/scope.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::vector<std::string> split_at_word(const std::string& text, const std::string& word) {
  return split(pattern(R"((?i)\s+)" + word + R"(\s+)").replace(text, "\x01"), '\x01');
}

class VcxprojReader {
 public:
  explicit VcxprojReader(ProjectScope& scope) : scope_(scope) {}

  void read(pugi::xml_node root) {
    read_directory_sheet();
    read_project(root, scope_.project.folder(), 0);
    for (const pugi::xml_node node : pending_items_) {
      read_item(node);
    }
  }

 private:
  [[nodiscard]] bool term_holds(const std::string& term, const fs::path& folder) const {
    if (const Match exists = search(term, R"((?i)(!?)\s*exists\s*\(\s*'([^']*)')")) {
      const bool is_there =
          !exists[2].empty() &&
          fs::exists(scope_.tree.root() / find_on_disk(scope_.tree, folder, exists[2]));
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
    const std::string condition = scope_.expand(node.attribute("Condition").value(), false);
    if (trim(condition).empty()) {
      return true;
    }
    return std::ranges::any_of(split_at_word(condition, "or"), [&](const std::string& choice) {
      return std::ranges::all_of(split_at_word(choice, "and"),
                                 [&](const std::string& term) { return term_holds(term, folder); });
    });
  }

  void read_metadata(pugi::xml_node node, Metadata& metadata) const {
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element && holds(child, scope_.project.folder())) {
        scope_.set(metadata, child.name(), std::string(trim(child.text().get())));
      }
    }
  }

  void read_project(pugi::xml_node parent, const fs::path& folder, int depth) {
    for (const pugi::xml_node node : parent.children()) {
      scope_.result.properties["msbuildthisfiledirectory"] =
          (scope_.tree.root() / folder / "").generic_string();
      const std::string_view name = node.name();
      if (depth > ProjectScope::deepest_nesting || !holds(node, folder)) {
        continue;
      }
      if (is_any_of(name, {"ImportGroup", "Choose", "When", "PropertyGroup", "ItemDefinitionGroup",
                           "ItemGroup"})) {
        read_project(node, folder, depth + 1);
      } else if (name == "Import") {
        fs::path sheet_folder = folder;
        const pugi::xml_node sheet =
            scope_.load_sheet(node.attribute("Project").value(), sheet_folder, depth);
        read_project(sheet, sheet_folder, depth + 1);
      } else if (parent.name() == std::string_view("PropertyGroup")) {
        scope_.result.properties[to_lower(name)] =
            scope_.expand(std::string(trim(node.text().get())));
      } else if (parent.name() == std::string_view("ItemDefinitionGroup")) {
        read_metadata(node, scope_.result.definitions[node.name()]);
      } else if (parent.name() == std::string_view("ItemGroup")) {
        pending_items_.push_back(node);
      } else if (name == "Target") {
        scope_.result.notes.push_back(fmt::format("{}: the MSBuild target {} was not carried over",
                                                  scope_.project.path,
                                                  node.attribute("Name").value()));
      }
    }
  }

  /// For an element with Remove or Update.
  void change_items(pugi::xml_node node) {
    for (ProjectItem& item : scope_.result.items) {
      if (item.type == node.name() && !node.attribute("Remove").empty()) {
        item.metadata["Exclude"] += ";" + scope_.expand(node.attribute("Remove").value());
      } else if (item.type == node.name() &&
                 item.path == scope_.expand(node.attribute("Update").value())) {
        read_metadata(node, item.metadata);
      }
    }
  }

  void read_item(pugi::xml_node node) {
    if (node.attribute("Include").empty()) {
      change_items(node);
    }
    for (const std::string& path : split(scope_.expand(node.attribute("Include").value()), ';')) {
      if (!trim(path).empty()) {
        scope_.result.items.push_back({node.name(), path, scope_.result.definitions[node.name()]});
        scope_.result.items.back().metadata["Exclude"] =
            scope_.expand(node.attribute("Exclude").value());
        read_metadata(node, scope_.result.items.back().metadata);
      }
    }
  }

  /// MSBuild imports the nearest one by itself.
  void read_directory_sheet() {
    fs::path folder = scope_.project.folder();
    while (!folder.empty() && !fs::exists(scope_.tree.root() / folder / "Directory.Build.props")) {
      folder = folder.parent_path();
    }
    if (fs::exists(scope_.tree.root() / folder / "Directory.Build.props")) {
      const pugi::xml_node sheet = scope_.load_sheet("Directory.Build.props", folder, 0);
      read_project(sheet, folder, 1);
    }
  }

  ProjectScope& scope_;
  /// MSBuild reads items after all definitions, wherever they stand.
  std::vector<pugi::xml_node> pending_items_;
};

}  // namespace

void read_vcxproj(pugi::xml_node root, ProjectScope& scope) { VcxprojReader(scope).read(root); }

}  // namespace cuweld

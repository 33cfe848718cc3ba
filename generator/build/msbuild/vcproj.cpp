#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "build/msbuild/scope.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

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

class VcprojReader {
 public:
  explicit VcprojReader(ProjectScope& scope) : scope_(scope) {}

  void read(pugi::xml_node root) {
    scope_.result.properties["projectname"] =
        root.attribute("Name").as_string(scope_.result.properties["projectname"].c_str());
    const pugi::xml_node settings =
        root.child("Configurations")
            .find_child_by_attribute("Configuration", "Name", scope_.configuration.c_str());
    scope_.result.properties["configurationtype"] =
        newer_configuration_type(settings.attribute("ConfigurationType").as_int(1));
    read_settings(settings, scope_.project.folder(), 0);
    for (const pugi::xpath_node& found : root.select_nodes("Files//File")) {
      const std::string path = found.node().attribute("RelativePath").value();
      ProjectItem item{item_type_for(kind_of(replace_all(path, "\\", "/"))), path, {}};
      item.metadata = scope_.result.definitions[item.type];
      const pugi::xml_node own = found.node().find_child_by_attribute("FileConfiguration", "Name",
                                                                      scope_.configuration.c_str());
      read_tools(own, [&](const std::string& tool) -> Metadata& {
        if (is_any_of(tool, {"CustomBuild", "CudaCompile"})) {
          item.type = tool;
        }
        return item.metadata;
      });
      item.metadata["ExcludedFromBuild"] = own.attribute("ExcludedFromBuild").value();
      scope_.result.items.push_back(std::move(item));
    }
  }

 private:
  void read_tools(pugi::xml_node parent,
                  const std::function<Metadata&(const std::string&)>& metadata_of) const {
    for (const pugi::xml_node tool : parent.children("Tool")) {
      Metadata& metadata = metadata_of(newer_tool(tool.attribute("Name").value()));
      for (const pugi::xml_attribute attribute : tool.attributes()) {
        const auto [name, value] = in_newer_terms(attribute.name(), attribute.value());
        scope_.set(metadata, name, value);
      }
    }
  }

  void read_settings(pugi::xml_node node, const fs::path& folder, int depth) {
    for (const std::string& written :
         split(node.attribute("InheritedPropertySheets").value(), ';')) {
      fs::path sheet_folder = folder;
      if (const pugi::xml_node sheet =
              written.empty()
                  ? pugi::xml_node()
                  : scope_.load_sheet(replace_all(written, "\"", ""), sheet_folder, depth)) {
        read_settings(sheet, sheet_folder, depth + 1);
      }
    }
    for (const pugi::xml_node macro : node.children("UserMacro")) {
      scope_.result.properties[to_lower(macro.attribute("Name").value())] =
          scope_.expand(macro.attribute("Value").value());
    }
    read_tools(node, [&](const std::string& tool) -> Metadata& {
      return scope_.result.definitions[tool];
    });
  }

  ProjectScope& scope_;
};

}  // namespace

void read_vcproj(pugi::xml_node root, ProjectScope& scope) { VcprojReader(scope).read(root); }

}  // namespace cuweld

#include "build/msbuild/evaluator.hpp"

#include <fmt/format.h>

#include "build/msbuild/scope.hpp"
#include "build/msbuild/xml.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// MSBuild writes ; as %3B.
std::string unescaped(std::string_view text) {
  std::string result(text);
  for (const Match& code : pattern("%([2-7][0-9A-Fa-f])").find_all(text)) {
    result = replace_all(result, code[0],
                         std::string(1, static_cast<char>(std::stoi(code[1], nullptr, 16))));
  }
  return result;
}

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
  pugi::xml_document document;
  load_xml(document, project.path, project.text());
  const pugi::xml_node root = document.document_element();
  ProjectScope scope(tree, project, solution_folder);
  scope.choose_configuration(root, configuration);
  if (root.name() == std::string_view("Project")) {
    read_vcxproj(root, scope);
  } else if (root.name() == std::string_view("VisualStudioProject")) {
    read_vcproj(root, scope);
  } else {
    throw Error(fmt::format("{}:1: this is not a Visual Studio project", project.path),
                "restore the file from version control, or move it out of the tree");
  }
  return std::move(scope.result);
}

}  // namespace cuweld

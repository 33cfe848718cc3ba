#pragma once

#include <pugixml.hpp>

#include "build/msbuild/evaluator.hpp"

namespace cuweld {

/// What is known so far while one configuration of a project is read, in either format.
class ProjectScope {
 public:
  /// Of property sheets within property sheets.
  static constexpr int deepest_nesting = 50;

  ProjectScope(const SourceTree& sources, const SourceFile& file, const fs::path& solution_folder);

  void choose_configuration(pugi::xml_node root, const std::string& wanted);

  /// In a condition, an unknown macro is empty, as it would be on a machine that lacks it.
  [[nodiscard]] std::string expand(const std::string& text, bool keeps_unknown = true) const;

  void set(Metadata& metadata, const std::string& name, const std::string& value) const;

  /// The root of a property sheet, or null for one of Visual Studio's own. `folder` becomes the
  /// sheet's.
  pugi::xml_node load_sheet(const std::string& written, fs::path& folder, int depth);

  const SourceTree& tree;
  const SourceFile& project;
  /// As in Release|x64.
  std::string configuration;
  EvaluatedProject result;

 private:
  std::map<std::string, pugi::xml_document> sheets_;
};

/// A .vcxproj, which is in MSBuild's language.
void read_vcxproj(pugi::xml_node root, ProjectScope& scope);

/// A .vcproj, from Visual Studio 2008 or older. It is put into a .vcxproj's terms.
void read_vcproj(pugi::xml_node root, ProjectScope& scope);

}  // namespace cuweld

#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "scaffold/plan.hpp"

namespace cuweld {

using Variables = std::map<std::string, std::string>;

/// A folder with a template.toml. Its files/ become the project; see docs/templates.md.
struct Template {
  /// Empty for a user's own.
  std::string name;
  /// Empty for a built-in template that is no kind.
  std::string description;
  std::string parent;
  /// The command to suggest in the new project, if not `cuweld run`.
  std::string next;
  /// The variables that --set can fill, with their defaults.
  std::map<std::string, std::optional<std::string>> variables;
  fs::path folder;
  /// What `new` calls a project of this kind, such as "a c project".
  std::string title = {};
};

/// The built-in templates that a project can be made from.
std::vector<Template> list_kinds();
Template find_kind(const std::string& name);
Template load_template(const fs::path& folder);

/// The template's variables, filled from `settings` and their defaults.
Variables fill_variables(const Template& source, const Variables& settings);

/// What every template knows of a project of this name.
Variables variables_for(const std::string& name);

/// Adds the template's files, its parents' included, to a plan.
void render_template(const Template& source, const Variables& variables, Plan& plan);

/// The files of a built-in template that is no project.
FileSet render_parts(const std::string& name, const nlohmann::json& values);

/// The files of a built-in kind, or those that all kinds share if there is no such kind.
FileSet render_kind(const std::string& kind, const std::string& name);

}  // namespace cuweld

#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "scaffold/manifest.hpp"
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
  /// The files that a bare project goes without, by their paths in files/ without .j2.
  std::vector<std::string> demonstration = {};
  /// The files, named in the same way, that a template which extends this one goes without.
  std::vector<std::string> not_inherited = {};
  /// Its own [kernel] table.
  std::map<std::string, std::string> kernel = {};
};

/// The built-in templates that a project can be made from.
std::vector<Template> list_kinds();
Template find_kind(const std::string& name);
Template load_template(const fs::path& folder);

/// The template's variables, filled from `settings` and their defaults.
Variables fill_variables(const Template& source, const Variables& settings);

/// What every template knows of a project of this name.
Variables variables_for(const std::string& name);

/// The variable that is not empty in a project made with --bare.
inline constexpr const char* bare_variable = "bare";

/// Adds the template's files, its parents' included, to a plan. With `is_bare`, those in bare/
/// replace those in files/, and the demonstration's are left out.
void render_template(const Template& source, const Manifest& project, bool is_bare, Plan& plan);

/// Some files of a built-in template that is no project.
FileSet render_parts(const std::string& name, const std::vector<std::string>& files,
                     const nlohmann::json& values);

/// The files of the project's kind, or those that all kinds share if there is no such kind.
FileSet render_kind(const Manifest& project);

}  // namespace cuweld

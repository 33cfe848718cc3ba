#pragma once

#include <map>
#include <string>
#include <vector>

#include "scaffold/plan.hpp"

namespace cuweld {

/// A folder with a template.toml. Its files/ become the project; see docs/architecture.md.
struct Template {
  std::string name;
  /// Empty for a template that only serves as the parent of others.
  std::string description;
  std::string parent;
  fs::path folder;
};

using Variables = std::map<std::string, std::string>;

/// The built-in templates that a project can be made from.
std::vector<Template> list_kinds();

/// The project files of a kind, its parents' included.
FileSet render_kind(const std::string& kind, const Variables& variables);

}  // namespace cuweld

#pragma once

#include <map>
#include <string>

#include "scaffold/plan.hpp"

namespace cuweld {

struct RenderRequest {
  /// All that templates can include or extend, by name. Jinja2 itself opens no file.
  std::map<std::string, std::string> sources;
  /// The source of each output. Paths are templates too; a source not named *.j2 is copied.
  std::map<std::string, std::string> outputs;
  std::map<std::string, std::string> variables;
};

/// Renders with the first Python that has Jinja2, in one run of render.py.
FileSet render(const RenderRequest& request);

}  // namespace cuweld

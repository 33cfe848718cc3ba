#pragma once

#include <string>
#include <vector>

#include "source/c_types.hpp"
#include "source/outline.hpp"

namespace cuweld {

/// What `add kernel` was asked for.
struct KernelDeclaration {
  std::string name;
  std::vector<Parameter> parameters;
  /// Empty unless it is a template.
  std::string type_parameter;
  std::vector<std::string> types;

  /// The parameters with `type` in place of the template's.
  [[nodiscard]] std::vector<Parameter> parameters_for(const std::string& type) const;
  /// The integers whose product is the number of threads; none if it has no such parameter.
  [[nodiscard]] std::vector<std::string> extents() const;
};

/// Refuses, with the reason, what cannot be a kernel that C calls.
KernelDeclaration read_kernel_declaration(const std::string& text, const std::string& types);

}  // namespace cuweld

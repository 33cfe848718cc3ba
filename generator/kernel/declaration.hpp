#pragma once

#include <string>
#include <vector>

#include "kernel/extent.hpp"
#include "source/c_types.hpp"

namespace cuweld {

struct KernelParameter {
  /// As the wrapper has it: an array of any rank is one pointer.
  std::string type;
  std::string name;
  /// Empty unless it was stated.
  Shape shape = {};
  std::string default_value = {};
  /// In a Python project, this takes the place of default_value. It is as Python writes it.
  std::string python_default = {};

  [[nodiscard]] CType parts() const { return read_c_type(type); }
  [[nodiscard]] bool is_array() const { return parts().pointers > 0; }
  [[nodiscard]] bool is_written() const;
  [[nodiscard]] bool is_stream() const { return !is_array() && parts().base == "cudaStream_t"; }
};

/// A kernel's name and parameters, as the user gave them.
struct KernelDeclaration {
  std::string name;
  std::vector<KernelParameter> parameters;
  /// Empty unless it is a template.
  std::string type_parameter;
  std::vector<std::string> types;

  /// The parameters with `type` in place of the template's.
  [[nodiscard]] std::vector<KernelParameter> parameters_for(const std::string& type) const;
  /// Such as "Wide<T>", which is float where T is a 16-bit float, and otherwise T.
  [[nodiscard]] std::string wide_type() const { return "Wide<" + type_parameter + ">"; }
  /// The types that a template is compiled for, or else one empty string.
  [[nodiscard]] std::vector<std::string> versions() const;
  /// Null if there is none.
  [[nodiscard]] const KernelParameter* find(const std::string& parameter) const;
  [[nodiscard]] bool has_shapes() const;
};

/// Refuses, with the reason, what cannot be a kernel in any project. It does not look types up.
KernelDeclaration read_kernel_declaration(const std::string& text, const std::string& types);

/// Whether this is one of the toolkit's names for a 16-bit float.
bool is_small_float(const std::string& type);

/// Throws if C, CUDA or Fortran cannot have this as the name of a parameter or an index.
void require_name(const std::string& name);

/// What a template's version adds to the wrapper's name, such as "_float". Empty for no type.
std::string suffix_for(const std::string& type);

}  // namespace cuweld

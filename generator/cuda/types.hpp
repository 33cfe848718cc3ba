#pragma once

#include <span>
#include <string>
#include <string_view>

// The toolkit's types that a kernel's declaration may name.
namespace cuweld {

/// What sort of thing a value is, which decides how it is filled, compared and reduced.
enum class TypeFamily {
  integer,
  real,
  logical,
  character,
  /// A 16-bit float.
  half,
  complex,
  enumeration,
  /// A struct of plain values.
  record,
  /// It refers to something that must be made first: a texture, an event, memory.
  handle,
  /// `void`, behind a pointer.
  untyped,
};

struct ToolkitType {
  std::string name;
  TypeFamily family = TypeFamily::record;
  /// On 64-bit systems. 0 where nothing depends on it.
  int bytes = 0;
  /// Empty if cuda_runtime_api.h declares it.
  std::string_view header = {};
  /// How Fortran holds it. If this is empty, it gets a derived type.
  std::string_view fortran = {};
  /// For a type that only C++ has: the members of a C struct of the same size, with which C and
  /// Fortran can allocate arrays of it.
  std::string_view stand_in = {};
  /// Whether C has it under this name, and has it as a struct's tag alone.
  bool is_in_c = true;
  bool is_tag = false;
};

std::span<const ToolkitType> toolkit_types();

/// Null if there is none. A template is found by its name without arguments.
const ToolkitType* toolkit_type_named(std::string_view name);

/// The header for a function or macro that kernels use, if nvcc does not include it by itself.
std::string_view header_of_device_name(std::string_view name);

}  // namespace cuweld

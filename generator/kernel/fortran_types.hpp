#pragma once

#include <map>
#include <string>
#include <vector>

#include "bind/derived_types.hpp"
#include "kernel/new_kernel.hpp"

// The Fortran forms of a kernel's types.
namespace cuweld {

struct FortranTypes {
  /// By CType::base. A type that is only pointed to, and has no form, is left out.
  std::map<std::string, FortranForm> forms;
  std::vector<DerivedType> definitions;
};

/// Throws, naming Fortran, if a value or an array with a shape has no form there.
FortranTypes bind_kernel_types(const NewKernel& kernel);

/// C's definition of a struct that stands in for a type which only C++ has.
std::string stand_in_for(const ToolkitType& type);

}  // namespace cuweld

#pragma once

#include <optional>
#include <string>

#include "kernel/declaration.hpp"
#include "support/error.hpp"

// People who come from Fortran or Python write some of it in a kernel, which is C++. These say what
// to write in its place, before any file has it.
namespace cuweld {

/// Throws at a number or a power that C++ cannot have, whatever its names mean.
void require_cxx_arithmetic(const std::string& body, const KernelDeclaration& kernel);

/// Throws at a function or an operator of another language. It is only for a body that uses none of
/// the project's headers, since those could define such a name.
void require_cxx_names(const std::string& body);

/// For a type that is not known, and is Fortran's or Python's.
std::optional<Error> type_of_another_language(const std::string& type);

}  // namespace cuweld

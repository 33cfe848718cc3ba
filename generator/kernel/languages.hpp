#pragma once

#include "kernel/declaration.hpp"
#include "kernel/types.hpp"

// Whether a kernel's parameters reach the languages that will call it.
namespace cuweld {

/// The languages beside C++ that the wrapper must serve.
struct Callers {
  bool has_c = false;
  bool has_fortran = false;
  bool has_python = false;
};

/// Throws, naming the language, if a parameter cannot reach a caller, or cannot be a kernel's at
/// all. Returns whether C could declare every parameter.
bool require_reachable(const KernelDeclaration& kernel, const Callers& callers, TypeFinder& types);

/// `language` is as its users write it.
Error cannot_cross(const KernelParameter& parameter, std::string_view language,
                   const std::string& reason, const std::string& fix);

}  // namespace cuweld

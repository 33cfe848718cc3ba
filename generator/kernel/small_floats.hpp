#pragma once

#include <set>
#include <string>

#include "kernel/declaration.hpp"
#include "kernel/types.hpp"

// nvcc refuses `0.5f * x[i]` and `exp(x[i])` for a 16-bit float as ambiguous, and arithmetic in 16
// bits rounds at every step. So a template that has such a version works in Wide<T>, which is float
// for those and T for the others.
namespace cuweld {

/// Whether the template has a 16-bit float among its types, and only numbers beside those.
bool has_small_float_versions(const KernelDeclaration& kernel, TypeFinder& types);

/// The 16-bit floats that the parameters name themselves, and not by way of the template's type.
std::set<std::string> plain_small_floats(const KernelDeclaration& kernel);

/// `narrow` is the template's type T, or a plain 16-bit float. The result has Wide<T>, or else
/// float, for the body's own variables of that type and around each such value that it reads. A
/// body that uses CUDA's functions for 16-bit floats is left as it is.
std::string with_wide_arithmetic(const std::string& body, const KernelDeclaration& kernel,
                                 const std::string& narrow);

/// A note for the user if the body adds up many terms in an array of `narrow`, or else nothing.
std::string doubt_about_sums(const std::string& body, const KernelDeclaration& kernel,
                             const std::string& narrow);

}  // namespace cuweld

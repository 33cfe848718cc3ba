#pragma once

#include <string>

#include "kernel/declaration.hpp"
#include "kernel/types.hpp"

// nvcc refuses `0.5f * x[i]` and `exp(x[i])` for a 16-bit float as ambiguous, and arithmetic in 16
// bits rounds at every step. So a template that has such a version works in Wide<T>, which is float
// for those and T for the others.
namespace cuweld {

/// Whether the template has a 16-bit float among its types, and only numbers beside those.
bool has_small_float_versions(const KernelDeclaration& kernel, TypeFinder& types);

/// The body with Wide<T> for its own variables, and around each T that it reads. One that uses
/// CUDA's functions for 16-bit floats is left as it is.
std::string with_wide_arithmetic(const std::string& body, const KernelDeclaration& kernel);

/// A note for the user if the body adds up many terms in an array of T, or else nothing.
std::string doubt_about_sums(const std::string& body, const KernelDeclaration& kernel);

}  // namespace cuweld

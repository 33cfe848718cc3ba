#pragma once

#include <string>

#include "kernel/launch.hpp"

// The elements of arrays, as --body names them.
namespace cuweld {

/// Turns a[i][j] into a[i * n + j]. Throws at what can be no element of its array.
std::string with_flat_subscripts(const std::string& body, const KernelDeclaration& kernel);

/// A sentence for the user if an index subscripts an extent that has nothing to do with its bound.
/// Otherwise it is empty.
std::string doubt_about_launch(const Tokens& body, const KernelDeclaration& kernel,
                               const KernelLaunch& launch);

/// Whether the body assigns to the variable or element in `value`, or takes its address.
bool is_changed_in_place(const Tokens& body, Span value);

}  // namespace cuweld

#pragma once

#include "kernel/declaration.hpp"

namespace cuweld {

/// The declaration as a Python project takes it. Its defaults become those of the Python function,
/// since the wrapper is C. Throws if one is no plain number, true or false.
KernelDeclaration with_python_defaults(KernelDeclaration kernel);

/// Where a template has a 16-bit version, its numbers of type T become Wide<T>. In 16 bits, the
/// float that Python passes could turn into zero or infinity.
KernelDeclaration with_wide_numbers(KernelDeclaration kernel);

}  // namespace cuweld

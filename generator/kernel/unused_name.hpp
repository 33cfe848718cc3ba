#pragma once

#include "kernel/fortran_types.hpp"
#include "kernel/new_kernel.hpp"

namespace cuweld {

/// Throws if a symbol or a file that the kernel would get is taken, or cannot be. `fortran_types`
/// may be null.
void require_unused_name(const NewKernel& kernel, const FortranTypes* fortran_types);

}  // namespace cuweld

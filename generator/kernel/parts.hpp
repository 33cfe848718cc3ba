#pragma once

#include <nlohmann/json.hpp>

#include "kernel/fortran_modules.hpp"
#include "kernel/new_kernel.hpp"

namespace cuweld {

/// What the templates in templates/kernel know of a kernel. `fortran` may be null.
nlohmann::json describe_kernel(const NewKernel& kernel, const FortranModules* fortran);

/// The project's header that all its reductions share. It may not be there yet.
std::string reduction_header(const NewKernel& kernel);

/// What the kernel's .cu file includes beside the wrapper's header.
Includes source_includes(const NewKernel& kernel);

}  // namespace cuweld

#pragma once

#include <string>

#include "kernel/new_kernel.hpp"

namespace cuweld {

/// Tells the user how the project's own language calls the kernel, as whole lines.
std::string describe_call(const NewKernel& kernel);

}  // namespace cuweld

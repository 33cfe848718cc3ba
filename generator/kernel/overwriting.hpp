#pragma once

#include <string>
#include <vector>

#include "kernel/launch.hpp"

namespace cuweld {

/// The arrays whose every element the kernel is sure to set before it reads it. `body` has flat
/// subscripts. Where there is any doubt, an array is left out.
std::vector<std::string> overwritten_arrays(const KernelDeclaration& kernel,
                                            const KernelLaunch& launch, const std::string& body);

}  // namespace cuweld

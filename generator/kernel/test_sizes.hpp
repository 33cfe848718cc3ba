#pragma once

#include <vector>

#include "kernel/launch.hpp"

namespace cuweld {

/// The values of the extents for each run of a kernel's test. They are small, odd and unequal. A
/// second run has them in another order, since an index that takes m for n leaves its array only
/// where m is the larger. It is empty if no values give arrays of a sensible size.
std::vector<Sizes> choose_test_sizes(const KernelDeclaration& kernel, const KernelLaunch& launch,
                                     TypeFinder& types);

/// The same with the least values, for a test that runs the kernel once for each element.
std::vector<Sizes> choose_small_test_sizes(const KernelDeclaration& kernel,
                                           const KernelLaunch& launch, TypeFinder& types);

}  // namespace cuweld

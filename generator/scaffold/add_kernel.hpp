#pragma once

#include <string>
#include <vector>

#include "scaffold/kernel_declaration.hpp"
#include "scaffold/plan.hpp"

namespace cuweld {

struct AddedKernel {
  Plan plan;
  /// The .cu file, whose kernel is left to write.
  std::string source;
  /// Lines that the user must add, where the place for them was not found.
  std::vector<std::string> by_hand;
  bool has_test = false;
};

/// `target` may be empty where the project has one place for kernels. With `starts_tests`, the
/// kernel gets a test even if the project has none.
AddedKernel plan_kernel(const fs::path& folder, const KernelDeclaration& kernel,
                        const std::string& target, bool starts_tests);

}  // namespace cuweld

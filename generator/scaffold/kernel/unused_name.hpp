#pragma once

#include "scaffold/kernel/site.hpp"
#include "scaffold/kernel_declaration.hpp"

namespace cuweld {

/// Throws if a symbol or a file that the kernel would get is taken, or cannot be.
void require_unused_name(const KernelProject& project, const KernelSite& site,
                         const KernelDeclaration& kernel);

}  // namespace cuweld

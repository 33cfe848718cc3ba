#pragma once

#include "scaffold/kernel/site.hpp"
#include "scaffold/kernel_declaration.hpp"

namespace cuweld {

/// Renders templates/kernel for one kernel. The result is by the names of the templates.
FileSet render_kernel_parts(const KernelProject& project, const KernelSite& site,
                            const KernelDeclaration& kernel);

}  // namespace cuweld

#pragma once

#include <string>
#include <vector>

#include "kernel/new_kernel.hpp"

namespace cuweld {

/// Notes on those of a kernel's types that Microsoft's compiler lacks, or gives another size.
std::vector<std::string> notes_on_types_under_msvc(const NewKernel& kernel);

}  // namespace cuweld

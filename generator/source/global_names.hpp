#pragma once

#include <string>

namespace cuweld {

/// Whether the C library or CUDA declares this name. scripts/list_global_names.py makes the list.
bool is_global_name(const std::string& identifier);

}  // namespace cuweld

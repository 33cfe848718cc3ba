#pragma once

#include <nlohmann/json.hpp>

#include "kernel/new_kernel.hpp"

namespace cuweld {

/// What the templates of a Python project know of a kernel, beside what all templates know.
nlohmann::json describe_for_python(const NewKernel& kernel);

}  // namespace cuweld

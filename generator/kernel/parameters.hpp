#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "kernel/new_kernel.hpp"

namespace cuweld {

/// The parameters as the templates of C, C++, CUDA and Python need them. With an empty `version`,
/// a template's own parameter stays in the types.
nlohmann::json describe_parameters(const NewKernel& kernel, const std::string& version);

}  // namespace cuweld

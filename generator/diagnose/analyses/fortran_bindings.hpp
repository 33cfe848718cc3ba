#pragma once

#include "diagnose/analysis.hpp"

namespace cuweld {

/// For a missing module or procedure that the project has, in a Fortran file that calls CUDA.
std::optional<Finding> explain_unbuilt_binding(const Evidence& evidence);

}  // namespace cuweld

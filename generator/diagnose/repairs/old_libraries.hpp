#pragma once

#include "diagnose/reading/old_sources.hpp"

namespace cuweld {

/// Finds what cuBLAS, NVTX, Thrust, libpng and other libraries have dropped, where the new form
/// suits older toolkits too.
void check_old_libraries(OldSources& sources, Findings& findings);

}  // namespace cuweld

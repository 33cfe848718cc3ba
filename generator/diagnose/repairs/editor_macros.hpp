#pragma once

#include "diagnose/finding.hpp"
#include "diagnose/reading/units.hpp"

namespace cuweld {

/// Finds a `#define __CUDACC__` that was written to calm Visual Studio's editor, and that makes the
/// toolkit's headers show their device code to GCC.
void check_editor_macros(const Units& units, Findings& findings);

}  // namespace cuweld

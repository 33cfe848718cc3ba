#pragma once

#include "diagnose/finding.hpp"
#include "diagnose/reading/old_sources.hpp"

namespace cuweld {

/// Finds the names that libpng 1.4 removed, and the fields that 1.5 hid.
void check_old_libpng(OldSources& sources, Findings& findings);

}  // namespace cuweld

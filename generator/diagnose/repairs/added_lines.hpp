#pragma once

#include "diagnose/finding.hpp"
#include "diagnose/reading/units.hpp"

namespace cuweld {

/// Finds sources that need one more #define or #include for what a library once gave unasked.
void check_added_lines(const Units& units, Findings& findings);

}  // namespace cuweld

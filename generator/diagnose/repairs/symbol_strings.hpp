#pragma once

#include "diagnose/reading/old_sources.hpp"

namespace cuweld {

/// A string literal without its quotes.
std::string_view name_in_string(const Spot& string);

/// Whether that name, written in the string's place, would mean a variable outside any function.
bool names_visible_variable(OldSources& sources, const Spot& string);

}  // namespace cuweld

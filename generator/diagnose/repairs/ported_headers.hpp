#pragma once

#include "diagnose/reading/units.hpp"

// Projects for Windows often carry their own dirent.h or unistd.h, which then hides the system's.
namespace cuweld {

bool is_port_to_windows(const Units& units, const SourceFile& file);

/// Its repair makes the file hand over to the system's header outside Windows.
Finding about_port(const SourceFile& port);

}  // namespace cuweld

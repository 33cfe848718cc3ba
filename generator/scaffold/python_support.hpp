#pragma once

#include <optional>
#include <string>

#include "scaffold/manifest.hpp"

// The files of a Python project that every kernel's binding and operator use. They only work as a
// set, so they are brought up to date together or not at all.
namespace cuweld {

/// Records the hashes of those among a kind's rendered files.
void record_python_support(const FileSet& of_kind, Manifest& manifest);

/// Writes those that are missing or old, and records them. If an edited one is in the way, it
/// changes nothing and returns a note for the user.
std::optional<std::string> update_python_support(const FileSet& of_kind, Manifest& manifest,
                                                 Plan& plan);

}  // namespace cuweld

#pragma once

#include <string>
#include <vector>

namespace cuweld {

inline const std::string presets_file = "CMakePresets.json";

/// Adds cuweld's presets to the user's own, which win where a name is taken. Both `theirs` and the
/// result are a file's bytes. Throws if the user's are damaged.
std::string merged_presets(const std::string& theirs, const std::string& ours,
                           std::vector<std::string>& notes);

}  // namespace cuweld

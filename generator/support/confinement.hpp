#pragma once

#include <filesystem>

namespace cuweld {

/// From now on this process and its children can write only below `folder` and /dev. It does
/// nothing where the system has no way to enforce that; Linux has Landlock from 5.13.
void allow_writes_only_in(const std::filesystem::path& folder);

}  // namespace cuweld

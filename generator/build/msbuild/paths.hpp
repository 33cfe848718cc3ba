#pragma once

#include <string>

#include "source/source_tree.hpp"

namespace cuweld {

/// A Windows path, seen from a folder of the tree, in the letter case that is on the disk.
std::string find_on_disk(const SourceTree& tree, const fs::path& folder,
                         const std::string& windows_path);

}  // namespace cuweld

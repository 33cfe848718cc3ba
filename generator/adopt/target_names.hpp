#pragma once

#include <string>
#include <vector>

#include "adopt/ported_build.hpp"

namespace cuweld {

struct TargetName {
  /// CMake's name for it, which no other target and no library has.
  std::string name;
  /// Where its program goes, if that file's name is taken in the build folder itself.
  std::string own_folder;
};

/// In the order of the build's targets.
std::vector<TargetName> name_targets(const PortedBuild& build);

/// The name of its file, without the lib that CMake adds by itself.
std::string stem_of(const PortedTarget& target);

}  // namespace cuweld

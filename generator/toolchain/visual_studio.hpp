#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "toolchain/toolkit.hpp"

namespace cuweld {

/// One installation of Visual Studio or its Build Tools.
struct VisualStudio {
  std::string name;
  fs::path folder;
  /// The version of its default compiler, such as 14.44.35207. Empty without the C++ workload.
  std::string toolset;
  /// The folder that a toolkit's build rules belong in.
  fs::path rules_folder;
  /// The toolkits whose rules are there, such as 13.0, oldest first.
  std::vector<std::string> cuda_integrations;
};

/// Those that Microsoft's vswhere lists, newest first.
std::vector<VisualStudio> find_visual_studios();

/// Why this Visual Studio cannot build with this toolkit for want of its build rules, if so.
std::optional<Error> missing_integration(const VisualStudio& studio, const Toolkit& toolkit);

/// Whether MSVC can be run for x64 by its bare name, as Ninja does.
bool is_in_native_tools_prompt();

}  // namespace cuweld

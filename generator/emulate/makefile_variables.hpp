#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cuweld {

/// The VARIABLE=value arguments that point a make command at the emulator in `root`, where its
/// Makefiles hard-code a toolkit. Says which they are, and which lines it cannot redirect.
std::vector<std::string> redirect_makefile_variables(const std::vector<std::string>& make,
                                                     const std::filesystem::path& root);

}  // namespace cuweld

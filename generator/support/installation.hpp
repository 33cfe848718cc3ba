#pragma once

#include <filesystem>
#include <string_view>

namespace cuweld {

std::string_view version();

/// A folder of the data that is installed with the program, found relative to it.
std::filesystem::path data_folder(std::string_view name);

/// A wheel brings CMake and Ninja, in a folder that need not be on PATH. This puts it first there.
void use_tools_installed_alongside();

}  // namespace cuweld

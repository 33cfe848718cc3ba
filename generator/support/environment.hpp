#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/platform.hpp"

namespace cuweld {

/// Empty where the variable is not set.
std::string environment_variable(const char* name);

/// The value of a variable that holds a list, with `entry` added at its front.
std::string put_first(const std::string& entry, const char* variable,
                      char separator = path_list_separator);

/// Every program called `name` on PATH, in order. Relative entries of PATH are passed over.
std::vector<std::filesystem::path> programs_on_path(std::string_view name);

/// The file of the running program, with symlinks resolved.
std::filesystem::path this_program();

}  // namespace cuweld

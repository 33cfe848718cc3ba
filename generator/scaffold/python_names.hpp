#pragma once

#include <string>
#include <string_view>

namespace cuweld {

/// The name, with a _ after it if it is a keyword.
std::string python_name(const std::string& name);

/// Whether a package of this name would hide, or be hidden by, a module that Python has or that
/// building, testing or using the package imports.
bool is_taken_in_python(std::string_view name);

}  // namespace cuweld

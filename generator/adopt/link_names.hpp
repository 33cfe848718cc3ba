#pragma once

#include <optional>
#include <string>

// Names of libraries that today's Linux does not have.
namespace cuweld {

/// `item` is a name, a file or an -l flag.
bool is_name_for_windows(const std::string& item);

/// What stands for a library that packages once had under this name, and this machine does not.
/// It is empty if nothing does.
std::optional<std::string> successor_of_link_name(const std::string& name);

}  // namespace cuweld

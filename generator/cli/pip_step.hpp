#pragma once

#include <string>

namespace cuweld {

/// `command` installs a Python project. This gives it in the form that works on this machine, and
/// prints a note for what must come first.
std::string pip_step(const std::string& command);

}  // namespace cuweld

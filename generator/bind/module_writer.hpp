#pragma once

#include "bind/bind.hpp"

namespace cuweld {

/// Binds a header that compiles with these flags. What it includes from `foreign_folder` is bound
/// only as far as the header's own declarations need it.
Binding write_module(const std::string& name, const std::string& header,
                     const std::vector<std::string>& flags, const std::string& foreign_folder);

}  // namespace cuweld

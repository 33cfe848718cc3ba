#pragma once

#include <string>
#include <vector>

#include "bind/clang.hpp"

namespace cuweld {

/// The header's own declarations and macros, and those of the headers that it includes, but for the
/// system's and the toolkit's. `toolkit_folder` may be empty.
std::vector<CXCursor> own_declarations(const ParsedHeader& parsed, const std::string& header,
                                       const std::string& toolkit_folder);

}  // namespace cuweld

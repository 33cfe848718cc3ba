#pragma once

#include <string>
#include <string_view>

#include "support/files.hpp"

namespace cuweld {

/// A Makefile or a script, changed so that it runs the stand-ins in `toolkit`, and builds on any
/// machine what it would build on its author's. Every line keeps its number.
std::string prepared_for_tracing(std::string text, const fs::path& toolkit);

/// An editor or a web page may have turned the tabs of a Makefile into spaces. This gives them
/// back, and has make remark on `path` if it reads the file. Every line keeps its number.
std::string with_tabs_in_recipes(const std::string& text, const std::string& path);

}  // namespace cuweld

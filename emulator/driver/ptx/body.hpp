#pragma once

#include <string>
#include <vector>

#include "driver/ptx/names.hpp"

namespace cuweld::driver::ptx {

/// The C++ statements, all on one line, that do what these statements of PTX do. `tag` must differ
/// between the asm statements of a function. Throws a Refusal for what is not emulated.
std::string write_body(const std::vector<Statement>& statements, Names& names,
                       std::string_view tag);

}  // namespace cuweld::driver::ptx

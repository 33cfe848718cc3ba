#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "kernel/fortran_types.hpp"

namespace cuweld {

/// One version's parameters, as the templates of the Fortran module and test need them.
nlohmann::json describe_for_fortran(const NewKernel& kernel, const std::string& version,
                                    const FortranTypes& types);

/// Continues the statements that are too long for one line.
std::string with_continued_lines(const std::string& text);

}  // namespace cuweld

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cuweld {

/// Why a project cannot have this name, if it cannot.
std::optional<std::string> objection_to_name(std::string_view name);

/// A name like this one to which there is no objection.
std::string suggest_name(std::string_view name);

/// The name as the start of an identifier in C, C++ and Fortran: My-App gives my_app.
std::string identifier_for(std::string_view name);

bool is_keyword(std::string_view name);

}  // namespace cuweld

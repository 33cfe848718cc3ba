#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cuweld {

struct Objection {
  enum class Ground {
    spelling,
    /// A language or CUDA has a use for it.
    code,
    /// CMake, the linker or cuweld has, so no target can be called that either.
    build,
    files,
  };

  Ground ground;
  /// To follow "the name".
  std::string reason;
};

/// Why a project cannot have this name, if it cannot.
std::optional<Objection> objection_to_name(std::string_view name);

/// A name like this one to which there is no objection.
std::string suggest_name(std::string_view name);

/// The name as the start of an identifier in C, C++ and Fortran: My-App gives my_app.
std::string identifier_for(std::string_view name);

/// Windows lets no file have such a name, with any ending.
bool is_windows_device(std::string_view name);

bool is_keyword(std::string_view name);

}  // namespace cuweld

#pragma once

#include <string>

namespace cuweld {

/// What a user may be told to install.
enum class Package {
  /// All that a C++ project needs.
  build_tools,
  c_compiler,
  cmake,
  cxx_compiler,
  fortran_compiler,
  git,
  jinja,
  libclang,
  make,
  ninja,
};

/// The command or the steps that install it on this system.
std::string how_to_install(Package package);

/// The same, for one that is there and does not work.
std::string how_to_repair(Package package);

}  // namespace cuweld

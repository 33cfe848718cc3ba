#pragma once

#include <set>
#include <string>

namespace cuweld {

/// The names of one Fortran scope, which ignores case.
class FortranNames {
 public:
  /// `wanted`, or the nearest name that Fortran can spell and that is free.
  std::string claim(const std::string& wanted);

 private:
  std::set<std::string> taken_;
};

/// Whether gfortran would warn that a procedure of this name hides a built-in one.
bool is_intrinsic(const std::string& name, bool is_function);

/// A statement with its line end, continued where it is long.
std::string wrapped(std::size_t indent, const std::string& statement);

std::string string_literal(const std::string& text);

}  // namespace cuweld

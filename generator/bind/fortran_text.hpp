#pragma once

#include <map>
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
  /// The last number that each name was given, so that the search for a free one goes on from
  /// there.
  std::map<std::string, int> last_numbers_;
};

/// Whether gfortran would warn that a procedure of this name hides a built-in one.
bool is_intrinsic(const std::string& name, bool is_function);

/// "body" for "type(body), value". Empty for any other type, and for c_ptr and c_funptr.
std::string derived_type_in(const std::string& declaration);

/// A statement with its line end, continued where it is long.
std::string wrapped(std::size_t indent, const std::string& statement);

/// `type` is such as "integer(c_long)". Unsigned values keep their bits.
std::string integer_literal(long long value, const std::string& type, long long bytes);

std::string string_literal(const std::string& text);

}  // namespace cuweld

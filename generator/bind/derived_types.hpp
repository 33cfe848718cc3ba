#pragma once

#include <string>
#include <vector>

// Fortran forms for single C types, for those who write their own interfaces.
namespace cuweld {

/// A bind(c) type, or an enum's constants.
struct DerivedType {
  std::string name;
  /// The definition, with its line ends.
  std::string text;
  /// The derived types of its members.
  std::vector<std::string> uses = {};
  /// The enumerators, if it is an enum.
  std::vector<std::string> constants = {};
};

struct FortranForm {
  /// Such as "real(c_double)" or "type(body)". Empty if it has none.
  std::string type = {};
  /// Why it has none.
  std::string refusal = {};
  long long bytes = 0;
  /// If so, C and Fortran would not pass it by value in the same way.
  bool is_over_aligned = false;
};

struct BoundTypes {
  /// One for each type that was asked for.
  std::vector<FortranForm> forms;
  /// Each after those that it uses.
  std::vector<DerivedType> definitions;
};

/// `declarations` is C text that declares the types. Fortran cannot align a value as C can be told
/// to, so one of an over-aligned type has C's layout, and is good only for copying its bytes.
BoundTypes bind_types(const std::string& declarations, const std::vector<std::string>& types,
                      const std::vector<std::string>& flags);

}  // namespace cuweld

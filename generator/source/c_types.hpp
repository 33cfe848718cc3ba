#pragma once

#include <string>
#include <string_view>

namespace cuweld {

/// A number type that C and Fortran share.
struct NumberType {
  enum class Family { integer, real, logical, character };
  std::string_view c_name;
  Family family;
  /// On 64-bit Linux.
  int bytes;
  /// Its kind in ISO_C_BINDING.
  std::string_view kind;

  [[nodiscard]] bool is_unsigned() const { return c_name.starts_with('u') || c_name == "size_t"; }
  /// Such as "real(c_float)".
  [[nodiscard]] std::string in_fortran() const;
};

/// A C type as it is written, taken apart.
struct CType {
  /// Without qualifiers, and spelled in one way: "unsigned" for "unsigned int".
  std::string base;
  int pointers = 0;
  bool is_const = false;
  bool is_reference = false;
  /// Null unless `base` is one.
  const NumberType* number = nullptr;
};

CType read_c_type(std::string_view text);

/// The first type with this ISO_C_BINDING kind, or null.
const NumberType* number_of_kind(std::string_view kind);

}  // namespace cuweld

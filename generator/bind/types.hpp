#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bind/clang.hpp"
#include "bind/derived_types.hpp"
#include "bind/fortran_text.hpp"

namespace cuweld {

/// Why a declaration has no Fortran form.
struct Unbindable {
  std::string reason;
};

/// Gives C's types their Fortran forms, and writes the derived types that they need.
class TypeBinder {
 public:
  enum class Use {
    /// C works on Fortran's variables in place, so they must be aligned as C expects.
    shared,
    /// Only their bytes are copied. An over-aligned struct is padded to C's layout, and each enum
    /// that is met gets a definition too.
    copied,
  };

  TypeBinder(FortranNames& names, Use use) : names_(names), use_(use) {}

  /// A struct takes the name of its first typedef.
  void suggest_name(CXType type, const std::string& name);

  // These throw Unbindable.
  /// For a value: "real(c_float)", "type(c_ptr)", "type(dim3)".
  std::string value_type(CXType type);
  bool is_over_aligned(CXType type);
  /// A dummy argument's declaration, without its name; and what follows the name.
  std::pair<std::string, std::string> argument(CXType type, const std::string& name);

  /// Each after those that it uses.
  [[nodiscard]] const std::vector<DerivedType>& definitions() const { return definitions_; }

 private:
  struct BoundStruct {
    std::string name;
    /// The alignment that Fortran gives it.
    long long alignment = 1;
  };

  [[nodiscard]] std::string c_name_of(CXType type) const;
  const BoundStruct& bind_struct(CXType type);
  /// Fills in `definition`, and returns the alignment that Fortran gives those fields.
  long long write_fields(CXType type, DerivedType& definition);
  void bind_enum(CXType type, const std::string& fortran_type);
  std::optional<std::string> pointed_to(CXType pointee);

  FortranNames& names_;
  Use use_;
  std::map<std::string, std::string> suggested_;
  std::map<std::string, BoundStruct> bound_;
  std::set<std::string> bound_enums_;
  std::vector<DerivedType> definitions_;
};

CXType canonical(CXType type);

}  // namespace cuweld

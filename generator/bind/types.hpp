#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bind/clang.hpp"
#include "bind/fortran_text.hpp"

namespace cuweld {

/// Why a declaration has no Fortran form.
struct Unbindable {
  std::string reason;
};

/// Gives C's types their Fortran forms, and writes the derived types that they need.
class TypeBinder {
 public:
  explicit TypeBinder(FortranNames& names) : names_(names) {}

  /// A struct takes the name of its first typedef.
  void suggest_name(CXType type, const std::string& name);

  // These throw Unbindable.
  /// For a value: "real(c_float)", "type(c_ptr)", "type(dim3)".
  std::string value_type(CXType type);
  /// A dummy argument's declaration, without its name; and what follows the name.
  std::pair<std::string, std::string> argument(CXType type, const std::string& name);

  /// Each after those that it uses.
  [[nodiscard]] const std::string& definitions() const { return definitions_; }
  /// The derived types' names, which arguments must not hide.
  [[nodiscard]] const std::vector<std::string>& type_names() const { return type_names_; }

 private:
  std::string bind_struct(CXType type);
  std::string write_fields(CXType type);
  std::optional<std::string> pointed_to(CXType pointee);

  FortranNames& names_;
  std::map<std::string, std::string> suggested_;
  std::map<std::string, std::string> bound_;
  std::vector<std::string> type_names_;
  std::string definitions_;
};

CXType canonical(CXType type);

}  // namespace cuweld

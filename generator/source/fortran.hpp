#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a Fortran file defines and calls. Names are in lower case.
namespace cuweld {

struct FortranArgument {
  std::string name;
  /// Without spaces, such as "real(c_float)" or "integer*8". Empty if it is not declared.
  std::string type = {};
  unsigned line = 0;
  bool is_value = false;
  bool is_array = false;
  /// Passed in a way that is not a plain address or value: pointer, allocatable, assumed shape,
  /// device.
  bool is_special = false;
};

struct FortranProcedure {
  std::string name;
  unsigned line = 0;
  /// The symbol, if it has bind(C).
  std::optional<std::string> c_name;
  std::vector<FortranArgument> arguments;
  /// For a function.
  std::optional<FortranArgument> result;
  /// Declared in an interface block or as external, and defined elsewhere.
  bool is_declaration = false;
  /// The line of its `end`, or 0 for one that is only named as external.
  unsigned last_line = 0;
  /// It lies in a module or in another procedure, so a call with no interface cannot reach it.
  bool is_contained = false;
};

struct FortranName {
  std::string name;
  unsigned line = 0;
};

/// A bind(c) type or a named constant that a module defines.
struct FortranDefinition {
  std::string name;
  std::string module;
};

struct FortranOutline {
  std::vector<FortranProcedure> procedures;
  std::vector<FortranName> calls;
  /// A submodule is "parent:name", and a block data unit "block data:name".
  std::vector<std::string> modules;
  std::vector<FortranDefinition> definitions;
  std::vector<std::string> used_modules;
  std::vector<std::string> includes;
  /// Generic interfaces, renames and procedure pointers: callable, and not symbols.
  std::vector<std::string> other_names;
  bool is_program = false;
};

/// By the file's ending, as compilers decide it.
bool has_fixed_form(std::string_view path);

FortranOutline read_fortran(std::string_view text, bool is_fixed_form);

}  // namespace cuweld

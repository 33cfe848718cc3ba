#include "diagnose/analyses/fortran_linking.hpp"

#include <algorithm>

#include "source/c_types.hpp"

namespace cuweld {

bool has_fortran(const Project& project) {
  return std::ranges::any_of(project.files(),
                             [](const SourceFile& file) { return file.kind == FileKind::fortran; });
}

std::set<std::string> fortran_names(const Project& project) {
  std::set<std::string> known;
  for (const SourceFile& file : project.files()) {
    known.insert(file.fortran.other_names.begin(), file.fortran.other_names.end());
    for (const FortranProcedure& procedure : file.fortran.procedures) {
      if (!procedure.is_declaration || procedure.c_name) {
        known.insert(procedure.name);
      }
    }
  }
  return known;
}

bool changes_fortran_symbols(const Flag& flag) {
  // Intel's -assume also takes words that have nothing to do with names.
  return flag.role == Role::fortran_symbols &&
         (flag.word_count == 1 || contains(flag.value, "underscore"));
}

std::string interface_for(const Function& function) {
  std::vector<std::string> names;
  std::string declarations;
  for (const Parameter& parameter : function.parameters) {
    const CType type = read_c_type(parameter.type);
    names.push_back(parameter.name.empty() ? fmt::format("arg{}", names.size() + 1)
                                           : parameter.name);
    const bool is_array = type.number != nullptr && type.pointers == 1;
    declarations += fmt::format(
        "\n    {}{} :: {}{}",
        type.number != nullptr && type.pointers < 2 ? type.number->in_fortran() : "type(c_ptr)",
        is_array ? "" : ", value", names.back(), is_array ? "(*)" : "");
  }
  const CType result = read_c_type(function.head);
  std::string unit = "subroutine";
  std::string result_type;
  if (result.base != "void") {
    unit = "function";
    result_type = (result.number != nullptr ? result.number->in_fortran() : "integer(c_int)") + " ";
  }
  return fmt::format(
      "interface\n  {}{} {}({}) bind(c, name=\"{}\")\n    use, intrinsic :: iso_c_binding{}\n  end "
      "{}\nend interface",
      result_type, unit, function.text.substr(0, function.text.find_last_not_of('_') + 1),
      fmt::join(names, ", "), function.text, declarations, unit);
}

}  // namespace cuweld

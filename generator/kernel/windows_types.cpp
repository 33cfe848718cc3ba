#include "kernel/windows_types.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace cuweld {

std::vector<std::string> notes_on_types_under_msvc(const NewKernel& kernel) {
  std::vector<std::string> notes;
  for (const std::string& version : kernel.declaration.versions()) {
    for (const KernelParameter& parameter : kernel.declaration.parameters_for(version)) {
      const ValueType& type = kernel.type_of(parameter);
      if (type.spelling.ends_with("_Complex")) {
        add_once(notes,
                 fmt::format(
                     "MSVC has no {}, so this builds only in WSL; write {} instead", type.spelling,
                     type.spelling.starts_with("float") ? "cuFloatComplex" : "cuDoubleComplex"));
      }
      const bool is_long = is_any_of(type.spelling, {"long", "unsigned long"});
      if (is_long && parameter.is_array() && kernel.project.kind.has_python()) {
        add_once(notes,
                 "MSVC's long has 32 bits, and the Python test passes 64; write int64_t or int32_t "
                 "instead");
      }
    }
  }
  return notes;
}

}  // namespace cuweld

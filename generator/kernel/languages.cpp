#include "kernel/languages.hpp"

#include <fmt/format.h>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct Obstacle {
  std::string reason;
  std::string fix;
};

void require_kernel_parameter(const KernelParameter& parameter, const ValueType& type) {
  const CType parts = parameter.parts();
  if (parts.is_reference && (!parts.is_const || parameter.is_array())) {
    throw Error(fmt::format("'{} {}' is a reference, which a kernel cannot follow to the host",
                            parameter.type, parameter.name),
                "pass it by value, or as an array of one element in device memory");
  }
  const int needed_pointers = parameter.shape.empty() ? 1 : 2;
  if (type.family == TypeFamily::untyped && parts.pointers < needed_pointers) {
    throw Error(fmt::format("{} has the type void, which has no size", parameter.name),
                "give it the type of its elements");
  }
  if (!type.on_device.empty() && parts.pointers > 1) {
    throw Error(fmt::format("{} points to pointers to {}, which device code does not have",
                            parameter.name, type.spelling),
                "use cuFloatComplex or cuDoubleComplex");
  }
}

/// Fortran calls the wrapper's C declaration, so this holds for it too.
std::optional<Obstacle> obstacle_in_c(const KernelParameter& parameter, const Callers& callers,
                                      TypeFinder& types) {
  const CType parts = parameter.parts();
  if (parts.is_reference) {
    return Obstacle{"C has no references", "pass it by value"};
  }
  if (!parameter.default_value.empty()) {
    return Obstacle{"it has a default, which C cannot have", "leave the default out"};
  }
  if (matches(parts.base, "^std::(?!complex<)")) {
    return Obstacle{"it is a class of C++'s library",
                    "pass numbers by value, and arrays as in: float x[n], size_t n"};
  }
  const ValueType& type = types.find(parts.base);
  if (!type.not_in_c.empty()) {
    return Obstacle{type.not_in_c,
                    type.is_projects ? "put that under #ifdef __cplusplus, or define the type in a "
                                       "header that is plain C"
                                     : "use a type that C has, such as cuFloatComplex or a struct"};
  }
  // Python's bindings are C++, which can make such a value.
  const bool is_only_for_python = callers.has_python && !callers.has_c && !callers.has_fortran;
  if (type.toolkit != nullptr && !type.toolkit->is_in_c && !parameter.is_array() &&
      !is_only_for_python) {
    return Obstacle{"only C++ can make a value of this type",
                    type.family == TypeFamily::half
                        ? "pass a float, and convert it in the kernel; arrays of it can cross"
                        : "pass an array of it, which can cross"};
  }
  return std::nullopt;
}

bool reaches_python(const KernelParameter& parameter, TypeFinder& types) {
  const CType parts = parameter.parts();
  if (parts.pointers > 1 || parts.is_reference || parts.base.starts_with("std::")) {
    return false;
  }
  const TypeFamily family = types.find(parts.base).family;
  return parameter.is_stream() || family == TypeFamily::integer || family == TypeFamily::real ||
         family == TypeFamily::logical || family == TypeFamily::half;
}

std::string_view languages_through_c(const Callers& callers) {
  if (callers.has_fortran) {
    return callers.has_c ? "C or Fortran" : "Fortran";
  }
  return callers.has_python ? "Python, by way of C" : "C";
}

}  // namespace

Error cannot_cross(const KernelParameter& parameter, std::string_view language,
                   const std::string& reason, const std::string& fix) {
  return {fmt::format("'{} {}' cannot cross into {}: {}", parameter.type, parameter.name, language,
                      reason),
          fix};
}

bool require_reachable(const KernelDeclaration& kernel, const Callers& callers, TypeFinder& types) {
  bool is_c = true;
  for (const std::string& version : kernel.versions()) {
    if (!version.empty() && !types.find(version).on_device.empty()) {
      throw Error(
          fmt::format("--types has {}, which device code does not have", version),
          fmt::format("use {}, which has the same layout, or cuFloatComplex or cuDoubleComplex",
                      types.find(version).on_device));
    }
    for (const KernelParameter& parameter : kernel.parameters_for(version)) {
      if (callers.has_python && !reaches_python(parameter, types)) {
        throw cannot_cross(
            parameter, "Python", "the binding takes only integers, real numbers and bool",
            "use those and arrays of those, as in float xyz[n][3]; for bytes, use uint8_t");
      }
      const std::optional<Obstacle> obstacle = obstacle_in_c(parameter, callers, types);
      if (obstacle && (callers.has_c || callers.has_fortran || callers.has_python)) {
        throw cannot_cross(parameter, languages_through_c(callers), obstacle->reason,
                           obstacle->fix);
      }
      require_kernel_parameter(parameter, types.find(parameter.parts().base));
      is_c = is_c && !obstacle;
    }
  }
  return is_c;
}

}  // namespace cuweld

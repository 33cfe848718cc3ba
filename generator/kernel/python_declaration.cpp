#include "kernel/python_declaration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string python_literal(const KernelParameter& parameter) {
  const std::string text = without_spaces(parameter.default_value);
  if (text == "true" || text == "false") {
    return text == "true" ? "True" : "False";
  }
  if (const auto whole = search(text, R"(^(0|-?[1-9]\d{0,17})[uUlL]*$)")) {
    return whole[1];
  }
  if (matches(text, R"(^-?(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?[fF]?$)")) {
    const double value = std::strtod(text.c_str(), nullptr);
    const std::string shortest = replace_all(fmt::format("{}", value), "+", "");
    if (std::isfinite(value)) {
      return matches(shortest, "[.e]") ? shortest : shortest + ".0";
    }
  }
  throw Error(fmt::format("the default of {} is {}, which Python cannot be given", parameter.name,
                          parameter.default_value),
              "write it as a decimal number, true or false");
}

}  // namespace

KernelDeclaration with_python_defaults(KernelDeclaration kernel) {
  for (KernelParameter& parameter : kernel.parameters) {
    if (parameter.default_value.empty()) {
      continue;
    }
    if (parameter.is_array()) {
      throw Error(fmt::format("the array {} cannot have a default", parameter.name),
                  "leave the default out; Python may leave out any output that has a shape");
    }
    if (!parameter.is_stream()) {
      parameter.python_default = python_literal(parameter);
    }
    parameter.default_value.clear();
  }
  return kernel;
}

KernelDeclaration with_wide_numbers(KernelDeclaration kernel) {
  if (std::ranges::none_of(kernel.types, is_small_float)) {
    return kernel;
  }
  for (KernelParameter& parameter : kernel.parameters) {
    if (!parameter.is_array() && parameter.parts().base == kernel.type_parameter) {
      parameter.type = kernel.wide_type();
    }
  }
  return kernel;
}

}  // namespace cuweld

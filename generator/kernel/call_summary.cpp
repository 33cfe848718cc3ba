#include "kernel/call_summary.hpp"

#include <fmt/format.h>

#include <map>

#include "kernel/python_call.hpp"
#include "scaffold/project_name.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The type that the subroutine without a module takes, as Fortran 77 code spells it.
std::string fixed_form_type(const KernelParameter& parameter, const ValueType& type) {
  if (parameter.is_array() && (parameter.shape.empty() || parameter.parts().pointers > 1)) {
    return "TYPE(C_PTR)";
  }
  switch (type.family) {
    case TypeFamily::real:
      return fmt::format("REAL*{}", type.bytes);
    case TypeFamily::complex:
      return fmt::format("COMPLEX*{}", type.bytes);
    case TypeFamily::logical:
      return "LOGICAL";
    case TypeFamily::integer:
      return parameter.is_array() ? fmt::format("INTEGER*{}", type.bytes) : "INTEGER";
    default:
      return "the module's form of " + type.spelling + " for";
  }
}

/// Such as "U(NX,NY)" for u[ny][nx].
std::string fixed_form_declarator(const KernelDeclaration& kernel,
                                  const KernelParameter& parameter) {
  std::map<std::string, std::string> names;
  for (const KernelParameter& one : kernel.parameters) {
    names[one.name] = one.name;
  }
  std::vector<std::string> dimensions;
  for (const Extent& extent : parameter.shape) {
    dimensions.insert(dimensions.begin(), without_spaces(extent.fortran_text(names)));
  }
  if (dimensions.empty()) {
    return to_upper(parameter.name);
  }
  return to_upper(fmt::format("{}({})", parameter.name, fmt::join(dimensions, ",")));
}

/// No compiler checks a call with no interface, and implicit typing hides a wrong type. So the
/// types are spelt out.
std::string describe_fixed_form_call(const NewKernel& kernel, const std::string& subroutine) {
  const KernelDeclaration& declaration = kernel.declaration;
  std::vector<std::string> arguments;
  std::vector<std::string> statements;
  std::string last_type;
  for (const KernelParameter& parameter : declaration.parameters_for(declaration.versions()[0])) {
    if (parameter.is_stream()) {
      continue;
    }
    arguments.push_back(to_upper(parameter.name));
    const std::string type = fixed_form_type(parameter, kernel.type_of(parameter));
    const std::string declarator = fixed_form_declarator(declaration, parameter);
    if (type == last_type) {
      statements.back() += ", " + declarator;
    } else {
      statements.push_back(fmt::format("{} {}", type, declarator));
    }
    last_type = type;
  }
  return fmt::format("Call: CALL {}({}), with no USE line\nTypes, which no compiler checks: {}\n",
                     to_upper(subroutine), fmt::join(arguments, ", "), fmt::join(statements, "; "));
}

/// Empty unless the launch follows an array's shape.
std::string describe_fortran_indices(const KernelLaunch& launch) {
  if (launch.origin != KernelLaunch::Origin::shape) {
    return {};
  }
  std::vector<std::string> subscripts;
  for (const std::string& index : launch.indices) {
    subscripts.insert(subscripts.begin(), index + " + 1");
  }
  return fmt::format("Indices: the body's {0}[{1}] is Fortran's {0}({2})\n", launch.array,
                     fmt::join(launch.indices, "]["), fmt::join(subscripts, ", "));
}

std::string describe_fortran_call(const NewKernel& kernel, const std::string& function) {
  const std::string use = fmt::format("after `use {}_kernel`", kernel.site.wrapper);
  if (!kernel.declaration.has_shapes()) {
    return fmt::format("Call: {}, {}\n", function, use);
  }
  const std::string indices = kernel.existing ? "" : describe_fortran_indices(kernel.launch);
  if (kernel.targets.has_fixed_form_sources()) {
    return indices + describe_fixed_form_call(kernel, function + "_host");
  }
  return fmt::format("{}Call: {}_host, {}\n", indices, function, use);
}

}  // namespace

std::string describe_call(const NewKernel& kernel) {
  const KernelSite& site = kernel.site;
  const std::string first_type = kernel.declaration.versions()[0];
  const std::string function = site.wrapper + (site.is_cxx ? "" : suffix_for(first_type));
  if (kernel.project.kind.has_python()) {
    return fmt::format(
        "Call: {}.{}\n", identifier_for(kernel.project.manifest.name),
        describe_python_call(kernel.declaration.name, choose_python_call(kernel.declaration)));
  }
  if (site.test_language == "f90") {
    return describe_fortran_call(kernel, function);
  }
  return fmt::format("Call: {}{}, from {}\n",
                     site.cxx_namespace.empty() ? "" : site.cxx_namespace + "::", function,
                     site.header);
}

}  // namespace cuweld

#include "kernel/python_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/backward.hpp"
#include "kernel/overwriting.hpp"
#include "kernel/python_binding.hpp"
#include "kernel/python_call.hpp"
#include "kernel/test_sizes.hpp"
#include "scaffold/python_names.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;

std::vector<std::string> names_of(const std::vector<const KernelParameter*>& parameters) {
  std::vector<std::string> names(parameters.size());
  std::ranges::transform(parameters, names.begin(), &KernelParameter::name);
  return names;
}

Json describe_source(const ExtentSource& source) {
  Json axes = Json::array();
  for (const ArrayAxis& axis : source.axes) {
    axes.push_back({{"array", axis.array->name}, {"number", axis.number}});
  }
  Json description = {{"name", source.name},
                      {"is_from_input", source.kind == ExtentSource::Kind::input},
                      {"is_optional", source.kind == ExtentSource::Kind::caller_or_output},
                      {"axes", axes}};
  if (source.value) {
    const std::string array = source.axes[0].array->name;
    const std::size_t number = source.axes[0].number;
    description["value"] =
        replace_all(source.value->text(), axis_length, fmt::format("{}.extent({})", array, number));
    description["python_value"] =
        replace_all(source.value->python_text(), axis_length,
                    fmt::format("{}.shape[{}]", python_name(array), number));
  }
  return description;
}

/// The arrays whose shape can be wrong: not those whose every axis is the source of an extent.
std::vector<std::string> arrays_to_check(const KernelDeclaration& kernel, const PythonCall& call) {
  std::vector<std::string> names;
  for (const KernelParameter& parameter : kernel.parameters) {
    const auto is_plain_axis = [&](const ExtentSource& source) {
      return source.value && !source.value->is_compound() && source.axes[0].array == &parameter;
    };
    if (std::ranges::count_if(call.extents, is_plain_axis) < std::ssize(parameter.shape)) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

/// The extents that the shapes of these arrays name.
std::vector<std::string> extents_of(const std::vector<std::string>& arrays,
                                    const KernelDeclaration& kernel) {
  std::vector<std::string> names;
  for (const std::string& array : arrays) {
    std::ranges::copy(product_of(kernel.find(array)->shape).names(), std::back_inserter(names));
  }
  return names;
}

/// The divisions in the shapes, but for those of one extent by a number.
Json describe_divisions(const KernelDeclaration& kernel) {
  Json divisions = Json::array();
  for (const KernelParameter& parameter : kernel.parameters) {
    for (const Extent::Division& division : product_of(parameter.shape).divisions()) {
      const Json entry = {{"text", division.whole.text()},
                          {"dividend", division.dividend.text()},
                          {"divisor", division.divisor.text()}};
      const bool is_safe = !division.dividend.is_compound() && division.divisor.is_number();
      if (!is_safe && !has_item(divisions, entry)) {
        divisions.push_back(entry);
      }
    }
  }
  return divisions;
}

/// The parameters that the backward body gives no gradient.
std::vector<std::string> constants_of(const NewKernel& kernel) {
  const Tokens backward_body(kernel.backward_body);
  std::vector<std::string> names;
  for (const KernelParameter& parameter : kernel.declaration.parameters) {
    if (does_without(backward_body, "grad_" + parameter.name)) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

}  // namespace

Json describe_for_python(const NewKernel& kernel) {
  const KernelDeclaration& declaration = kernel.declaration;
  const PythonCall call = choose_python_call(declaration);
  Json extents = Json::array();
  std::ranges::transform(call.extents, std::back_inserter(extents), describe_source);
  const std::vector<std::string> overwritten =
      overwritten_arrays(declaration, kernel.launch, kernel.body.text);
  const std::vector<std::string> checked = arrays_to_check(declaration, call);
  return {{"name", python_name(declaration.name)},
          {"module", find_python_module(kernel.project.tree).variable},
          {"has_shapes", declaration.has_shapes()},
          {"required", names_of(call.required)},
          {"optional", names_of(call.optional)},
          {"keywords", names_of(call.keywords)},
          {"extents", extents},
          {"checked", checked},
          {"checked_extents", extents_of(checked, declaration)},
          {"divisions", describe_divisions(declaration)},
          {"overwritten", overwritten},
          {"constants", constants_of(kernel)},
          {"small_runs", choose_small_test_sizes(declaration, kernel.launch, kernel.types)}};
}

}  // namespace cuweld

#include "kernel/parameters.hpp"

#include <fmt/format.h>

#include "scaffold/python_names.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;

std::string_view name_of(TypeFamily family) {
  static const std::map<TypeFamily, std::string_view> names = {
      {TypeFamily::integer, "integer"},
      {TypeFamily::real, "real"},
      {TypeFamily::logical, "logical"},
      {TypeFamily::character, "character"},
      {TypeFamily::half, "half"},
      {TypeFamily::complex, "complex"},
      {TypeFamily::enumeration, "enumeration"},
      {TypeFamily::record, "record"},
      {TypeFamily::handle, "handle"},
      {TypeFamily::untyped, "untyped"}};
  return names.at(family);
}

/// One parameter in each place where it is written.
class ParameterWriter {
 public:
  ParameterWriter(const NewKernel& kernel, const KernelParameter& parameter, ValueType type)
      : kernel_(kernel), parameter_(parameter), parts_(parameter.parts()), type_(std::move(type)) {}

  [[nodiscard]] Json describe() const {
    std::vector<std::string> extents;
    std::vector<std::string> factors;
    std::vector<std::string> index_types;
    std::vector<std::string> python_extents;
    for (const Extent& extent : parameter_.shape) {
      extents.push_back(extent.text());
      factors.push_back(extent.factor());
      index_types.push_back(wide_type_for(extent, kernel_.declaration, kernel_.types));
      python_extents.push_back(extent.python_text());
    }
    const Extent count = product_of(parameter_.shape);
    const bool needs_set_up =
        !parameter_.is_stream() &&
        (type_.family == TypeFamily::handle || type_.has_pointers || parts_.pointers > 1);
    return {{"name", parameter_.name},
            {"python_name", python_name(parameter_.name)},
            {"type", in_wrapper()},
            {"device_type", on_device()},
            {"argument", argument()},
            {"default", parameter_.default_value},
            {"python_default", parameter_.python_default},
            {"base", base()},
            {"device_base", type_.on_device.empty() ? base() : type_.on_device},
            {"family", name_of(type_.family)},
            {"bytes", type_.bytes},
            {"is_unsigned", is_unsigned()},
            {"dtype", dtype()},
            {"pointers", parts_.pointers},
            {"is_array", parameter_.is_array()},
            {"is_written", parameter_.is_written()},
            {"is_stream", parameter_.is_stream()},
            {"is_result", parameter_.name == kernel_.launch.result},
            {"is_extent", is_extent()},
            {"extents", extents},
            {"factors", factors},
            {"index_types", index_types},
            {"python_extents", python_extents},
            {"count", count.text()},
            {"wide_count", count.wide_text()},
            {"needs_set_up", needs_set_up},
            {"has_default_constructor", type_.has_default_constructor}};
  }

 private:
  [[nodiscard]] bool is_extent() const { return has_item(kernel_.launch.extents, parameter_.name); }

  [[nodiscard]] bool is_unsigned() const {
    return type_.number != nullptr && type_.number->is_unsigned();
  }

  /// As NumPy and PyTorch call it. It is empty for a type that Python does not take.
  [[nodiscard]] std::string dtype() const {
    const int bits = 8 * type_.bytes;
    switch (type_.family) {
      case TypeFamily::logical:
        return "bool";
      case TypeFamily::integer:
        return fmt::format("{}int{}", is_unsigned() ? "u" : "", bits);
      case TypeFamily::real:
        return fmt::format("float{}", bits);
      case TypeFamily::half:
        return contains(type_.spelling, "bfloat") ? "bfloat16" : "float16";
      default:
        return {};
    }
  }

  [[nodiscard]] std::string base() const {
    if (!kernel_.site.is_cxx) {
      return type_.c_spelling();
    }
    const std::string own_scope = kernel_.site.cxx_namespace + "::";
    return type_.spelling.starts_with(own_scope) ? type_.spelling.substr(own_scope.size())
                                                 : type_.spelling;
  }

  /// The parameter's type with another base.
  [[nodiscard]] std::string with_base(const std::string& other) const {
    if (other == parts_.base) {
      return parameter_.type;
    }
    const std::string tail = search(parameter_.type, R"([*&][^>]*$)")[0];
    return (parts_.is_const ? "const " : "") + other + tail;
  }

  [[nodiscard]] std::string in_wrapper() const { return with_base(base()); }

  [[nodiscard]] std::string on_device() const {
    const bool is_guessed = kernel_.launch.origin == KernelLaunch::Origin::guessed;
    if (is_extent() && !is_guessed && !kernel_.existing) {
      return wide_type_for(Extent(parameter_.name), kernel_.declaration, kernel_.types);
    }
    // A kernel gets a copy of what the wrapper has a reference to.
    return replace_all(with_base(type_.on_device.empty() ? base() : type_.on_device), "&", "");
  }

  [[nodiscard]] std::string argument() const {
    const std::string& name = parameter_.name;
    if (type_.on_device.empty()) {
      return name;
    }
    if (parameter_.is_array()) {
      return fmt::format("reinterpret_cast<{}>({})", on_device(), name);
    }
    if (type_.includes.system.contains("complex") || !type_.not_in_c.empty()) {
      return fmt::format("{0}({1}.real(), {1}.imag())", type_.on_device, name);
    }
    return fmt::format("{0}(__real__ {1}, __imag__ {1})", type_.on_device, name);
  }

  const NewKernel& kernel_;
  const KernelParameter& parameter_;
  CType parts_;
  ValueType type_;
};

/// For a type that mentions the template's own parameter, such as T or Pair<T>.
ValueType generic_type(const NewKernel& kernel, const std::string& base) {
  const KernelDeclaration& declaration = kernel.declaration;
  if (base == declaration.type_parameter || base == declaration.wide_type() ||
      base.starts_with("std::")) {
    return {base};
  }
  return kernel.types.find(base);
}

}  // namespace

Json describe_parameters(const NewKernel& kernel, const std::string& version) {
  const KernelDeclaration& declaration = kernel.declaration;
  const bool is_generic = version.empty() && !declaration.type_parameter.empty();
  Json list = Json::array();
  for (const KernelParameter& parameter :
       is_generic ? declaration.parameters : declaration.parameters_for(version)) {
    const std::string base = parameter.parts().base;
    const bool is_open = is_generic && matches(base, "\\b" + declaration.type_parameter + "\\b");
    list.push_back(ParameterWriter(kernel, parameter,
                                   is_open ? generic_type(kernel, base) : kernel.type_of(parameter))
                       .describe());
  }
  return list;
}

}  // namespace cuweld

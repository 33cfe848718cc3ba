#include "kernel/fortran_parameters.hpp"

#include <fmt/format.h>

#include "bind/fortran_text.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;
using Names = std::map<std::string, std::string>;

/// What the generated procedures call. A dummy argument of such a name would hide it.
constexpr std::string_view used_names =
    "cuda_check cuda_device_synchronize cuda_free cuda_malloc cuda_memcpy cuda_memset device_array "
    "device_to_host host_to_device int logical present require_fit reshape shape";

/// Fortran ignores case, so `Body body` cannot keep its name.
Names fortran_names(const NewKernel& kernel, const FortranTypes& types) {
  FortranNames taken;
  taken.claim(kernel.site.wrapper);
  for (const std::string& name : split(used_names, ' ')) {
    taken.claim(name);
  }
  for (const DerivedType& type : types.definitions) {
    if (type.constants.empty()) {
      taken.claim(type.name);
    }
  }
  Names names;
  for (const KernelParameter& parameter : kernel.declaration.parameters) {
    names[parameter.name] = taken.claim(parameter.name);
  }
  return names;
}

}  // namespace

Json describe_for_fortran(const NewKernel& kernel, const std::string& version,
                          const FortranTypes& types) {
  const Names names = fortran_names(kernel, types);
  Json parameters = Json::array();
  for (const KernelParameter& parameter : kernel.declaration.parameters_for(version)) {
    const auto form = types.forms.find(parameter.parts().base);
    const bool has_form = form != types.forms.end() && parameter.parts().pointers <= 1;
    const std::string element = has_form ? form->second.type : "";
    std::vector<std::string> dimensions;
    for (const Extent& extent : has_form ? parameter.shape : Shape()) {
      dimensions.insert(dimensions.begin(), extent.fortran_text(names));
    }
    parameters.push_back(
        {{"name", names.at(parameter.name)},
         {"c_name", parameter.name},
         {"element", element},
         {"family", element.substr(0, element.find('('))},
         {"kind", search(element, R"((\w+)\)$)")[1]},
         {"dimensions", dimensions},
         {"is_array", parameter.is_array()},
         {"is_written", parameter.is_written()},
         {"is_stream", parameter.is_stream()},
         {"is_result", parameter.name == kernel.launch.result},
         {"is_extent", has_item(kernel.launch.extents, parameter.name)},
         {"is_opaque_integer",
          kernel.type_of(parameter).number == nullptr && element.starts_with("integer")},
         {"by_address", has_form && !parameter.is_array() && form->second.is_over_aligned}});
  }
  // As `bind` does, a function gives way to an intrinsic. Without shapes it has no _host to be
  // called by, and keeps the name that such kernels have always had.
  const std::string symbol = kernel.site.wrapper + suffix_for(version);
  const bool gives_way = kernel.declaration.has_shapes() && is_intrinsic(symbol, true);
  return {{"suffix", suffix_for(version)},
          {"function", gives_way ? symbol + "_c" : symbol},
          {"parameters", parameters}};
}

std::string with_continued_lines(const std::string& text) {
  std::string result;
  for (const std::string& line : split(trim(text), '\n')) {
    const std::string statement(trim(line));
    const bool is_left = line.size() <= 100 || statement.starts_with('!') || line.ends_with('&');
    result += is_left ? line + "\n" : wrapped(line.find_first_not_of(' '), statement);
  }
  return result;
}

}  // namespace cuweld

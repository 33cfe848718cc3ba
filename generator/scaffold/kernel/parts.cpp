#include "scaffold/kernel/parts.hpp"

#include <algorithm>

#include "scaffold/kernel/python_binding.hpp"
#include "scaffold/templates.hpp"
#include "source/c_types.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;

constexpr std::string_view python_keywords =
    "as assert def del elif except finally from global import in is lambda nonlocal pass raise "
    "with yield async await None True False";

Json describe_parameters(const std::vector<Parameter>& parameters,
                         const std::vector<std::string>& extents) {
  Json list = Json::array();
  for (const Parameter& parameter : parameters) {
    const CType type = read_c_type(parameter.type);
    const std::string number =
        type.number != nullptr ? type.number->in_fortran() : "integer(c_long_long)";
    list.push_back(
        {{"name", parameter.name},
         {"python_name", parameter.name + (is_listed(parameter.name, python_keywords) ? "_" : "")},
         {"type", parameter.type},
         {"base", type.base},
         {"is_pointer", type.pointers > 0},
         {"is_const", type.is_const},
         {"is_extent", std::ranges::find(extents, parameter.name) != extents.end()},
         {"fortran", type.pointers > 0 ? "type(c_ptr)" : number},
         {"family", number.substr(0, number.find('('))},
         {"bytes", type.number != nullptr ? type.number->bytes : 8}});
  }
  return list;
}

/// One for each type that a template is compiled for, or else just one.
Json describe_versions(const KernelDeclaration& kernel) {
  std::vector<std::string> types = kernel.types;
  if (types.empty()) {
    types.emplace_back();
  }
  Json versions = Json::array();
  for (const std::string& type : types) {
    versions.push_back(
        {{"type", type},
         {"suffix", type.empty() ? "" : "_" + replace_all(type, " ", "_")},
         {"parameters", describe_parameters(kernel.parameters_for(type), kernel.extents())}});
  }
  return versions;
}

/// The library that the test links. If it is empty, the test compiles the kernel itself.
std::string tested_library(const KindFacts& kind, const KernelSite& site) {
  if (kind.fortran == KindFacts::Fortran::always && site.fortran_target) {
    return site.fortran_target->name;
  }
  const BuildTarget* const target = site.target.definition;
  const bool is_program = target != nullptr && target->type == BuildTarget::Type::program;
  return kind.is_generated() && !is_program ? site.target.name : "";
}

}  // namespace

FileSet render_kernel_parts(const KernelProject& project, const KernelSite& site,
                            const KernelDeclaration& kernel) {
  const KindFacts& kind = project.kind;
  const fs::path tests = site.tests != nullptr ? site.tests->folder() : "";
  const auto from_tests = [&](const std::string& path) {
    return fs::path(path).lexically_relative(tests).generic_string();
  };
  Json values = variables_for(project.manifest.name);
  values.update({{"has_namespace", kind.api == KindFacts::Api::cxx},
                 {"exports", kind.exports},
                 {"lacks_fortran_runtime", kind.lacks_fortran_runtime},
                 {"include_folder", kind.include_folder},
                 {"kernel", kernel.name},
                 {"wrapper", site.wrapper},
                 {"T", kernel.type_parameter},
                 {"parameters", describe_parameters(kernel.parameters, kernel.extents())},
                 {"versions", describe_versions(kernel)},
                 {"extents", kernel.extents()},
                 {"include", site.include},
                 {"is_cxx", site.is_cxx},
                 {"test_file", site.test_name},
                 {"test_include", kind.is_generated() ? site.include : from_tests(site.header)},
                 {"test_links", tested_library(kind, site)},
                 {"test_source", cmake_quoted(from_tests(site.source))},
                 {"module", find_python_module(project.tree).variable}});
  return render_parts("kernel", values);
}

}  // namespace cuweld

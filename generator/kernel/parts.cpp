#include "kernel/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/parameters.hpp"
#include "kernel/python_parts.hpp"
#include "kernel/test_sizes.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/templates.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;

Json describe_versions(const NewKernel& kernel) {
  Json versions = Json::array();
  for (const std::string& type : kernel.declaration.versions()) {
    versions.push_back({{"type", type.empty() ? "" : kernel.types.find(type).spelling},
                        {"suffix", suffix_for(type)},
                        {"parameters", describe_parameters(kernel, type)}});
  }
  return versions;
}

Json describe_extent(const Extent& extent) {
  return {{"text", extent.text()},
          {"factor", extent.factor()},
          {"wide", extent.wide_text()},
          {"is_number", extent.is_number()}};
}

/// The conditions, as C++, under which the bounds have no element and have no meaning.
Json describe_checks(const Shape& bounds) {
  std::vector<std::string> empty;
  std::vector<std::string> invalid;
  for (const Extent& bound : bounds) {
    if (!bound.is_number()) {
      add_once(empty, bound.wide_text() + " < 1");
    }
    for (const Extent& divisor : bound.divisors()) {
      add_once(invalid, divisor.wide_text() + " == 0");
    }
  }
  return {{"empty", fmt::format("{}", fmt::join(empty, " || "))},
          {"invalid", fmt::format("{}", fmt::join(invalid, " || "))}};
}

Json describe_elements(const NewKernel& kernel) {
  const KernelLaunch& launch = kernel.launch;
  Json bounds = Json::array();
  for (const Extent& bound : launch.bounds) {
    bounds.push_back(describe_extent(bound));
    bounds.back()["index_type"] = wide_type_for(bound, kernel.declaration, kernel.types);
  }
  return {{"is_guessed", launch.origin == KernelLaunch::Origin::guessed},
          {"array", launch.array},
          {"indices", launch.indices},
          {"bounds", bounds},
          {"count", describe_extent(product_of(launch.bounds))},
          {"checks", describe_checks(launch.bounds)},
          {"per_thread", kernel.per_thread},
          {"reduction", launch.reduction}};
}

Json describe_existing(const NewKernel& kernel, const ExistingKernel& existing) {
  Json grid = Json::array();
  Shape all_bounds;
  for (const GridAxis& axis : kernel.grid.axes) {
    grid.push_back({{"name", std::string(1, axis.name)},
                    {"count", describe_extent(product_of(axis.bounds))},
                    {"threads", axis.threads},
                    {"tile", axis.tile},
                    {"has_block_for_each", axis.use == GridAxis::Use::block_for_each},
                    {"has_one_block", axis.use == GridAxis::Use::one_block},
                    {"has_stride", axis.has_stride}});
    std::ranges::copy(axis.bounds, std::back_inserter(all_bounds));
  }
  std::string name = "::";
  for (const std::string& scope : existing.namespaces) {
    name += scope + "::";
  }
  std::vector<bool> takes_const;
  takes_const.reserve(existing.function->parameters.size());
  for (const Parameter& parameter : existing.function->parameters) {
    takes_const.push_back(read_c_type(parameter.type).is_const);
  }
  return {{"name", name + kernel.declaration.name},
          {"grid", grid},
          {"checks", describe_checks(all_bounds)},
          {"takes_const", takes_const}};
}

Json describe_includes(const NewKernel& kernel, const Includes& includes, const std::string& from) {
  std::vector<std::string> own;
  own.reserve(includes.project.size());
  for (const SourceFile* const header : includes.project) {
    own.push_back(include_path(kernel.project.kind, from, header->path));
  }
  return {{"system", includes.system}, {"own", own}};
}

/// For the types that C knows only by their size.
Json describe_stand_ins(const NewKernel& kernel) {
  Json stand_ins = Json::array();
  for (const std::string& version : kernel.declaration.versions()) {
    for (const KernelParameter& parameter : kernel.declaration.parameters_for(version)) {
      const ToolkitType* const type = kernel.type_of(parameter).toolkit;
      if (type == nullptr || type->stand_in.empty()) {
        continue;
      }
      const Json entry = {{"name", type->name},
                          {"header", type->header},
                          {"bytes", type->bytes},
                          {"definition", stand_in_for(*type)}};
      if (!has_item(stand_ins, entry)) {
        stand_ins.push_back(entry);
      }
    }
  }
  return stand_ins;
}

/// The project's types whose layout Fortran has a copy of.
Json describe_mirrored_types(const NewKernel& kernel, const FortranModules& fortran) {
  Json mirrored = Json::array();
  for (const auto& [base, form] : fortran.types().forms) {
    if (const ValueType& type = kernel.types.find(base); type.is_projects) {
      mirrored.push_back({{"name", type.spelling}, {"fortran", form.type}, {"bytes", form.bytes}});
    }
  }
  return mirrored;
}

/// A body that is left to write may need it too.
bool defines_wide_type(const NewKernel& kernel) {
  const KernelDeclaration& declaration = kernel.declaration;
  if (kernel.existing || declaration.types.empty()) {
    return false;
  }
  const auto is_wide = [&](const KernelParameter& one) {
    return one.parts().base == declaration.wide_type();
  };
  return (kernel.has_wide_type && kernel.body.text.empty()) ||
         contains(kernel.body.text, declaration.wide_type()) ||
         std::ranges::any_of(declaration.parameters, is_wide);
}

}  // namespace

std::string reduction_header(const NewKernel& kernel) {
  const std::string name = identifier_for(kernel.project.manifest.name) + "_reduction.cuh";
  const SourceFile* const present = kernel.project.tree.nearest_to(name);
  return present != nullptr ? present->path : kernel.site.beside_source(name);
}

Includes source_includes(const NewKernel& kernel) {
  Includes includes = kernel.body_includes();
  for (const KernelParameter& parameter :
       kernel.declaration.parameters_for(kernel.declaration.versions()[0])) {
    if (!kernel.type_of(parameter).on_device.empty()) {
      includes.system.emplace("cuda/std/complex");
    }
  }
  if (defines_wide_type(kernel)) {
    includes.system.emplace("type_traits");
  }
  const Includes in_header = kernel.header_includes();
  std::erase_if(includes.system,
                [&](const std::string& one) { return in_header.system.contains(one); });
  for (const SourceFile* const header : in_header.project) {
    const std::vector<const SourceFile*> reached = reach(*header);
    std::erase_if(includes.project, [&](const SourceFile* one) { return has_item(reached, one); });
  }
  return includes;
}

Json describe_kernel(const NewKernel& kernel, const FortranModules* fortran) {
  const EditedProject& project = kernel.project;
  const KernelSite& site = kernel.site;
  Json values = variables_for(project.manifest.name);
  values.update({
      {"kernel", kernel.declaration.name},
      {"wrapper", site.wrapper},
      {"namespace_name", site.cxx_namespace},
      {"is_cxx", site.is_cxx},
      {"exports", project.kind.exports},
      {"T", kernel.declaration.type_parameter},
      {"parameters", describe_parameters(kernel, "")},
      {"versions", describe_versions(kernel)},
      {"elements", describe_elements(kernel)},
      {"body", kernel.body.text},
      {"comparisons", kernel.body.comparisons},
      {"existing", kernel.existing ? describe_existing(kernel, *kernel.existing) : Json()},
      {"guard_name", to_upper(fs::path(site.header).stem().string())},
      {"source_name", fs::path(site.source).filename().string()},
      {"include", include_path(project.kind, site.source, site.header)},
      {"header_includes", describe_includes(kernel, kernel.header_includes(), site.header)},
      {"source_includes", describe_includes(kernel, source_includes(kernel), site.source)},
      {"reduction_include", include_path(project.kind, site.source, reduction_header(kernel))},
      {"stand_ins", describe_stand_ins(kernel)},
      {"fortran", fortran != nullptr ? fortran->describe() : Json()},
      {"mirrored", fortran != nullptr ? describe_mirrored_types(kernel, *fortran) : Json::array()},
      {"runs", choose_test_sizes(kernel.declaration, kernel.launch, kernel.types)},
      {"is_backward", kernel.is_backward},
      {"defines_wide_type", defines_wide_type(kernel)},
      {"python", project.kind.has_python() ? describe_for_python(kernel) : Json()},
  });
  return values;
}

}  // namespace cuweld

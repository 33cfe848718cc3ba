#include "scaffold/kernel/unused_name.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/kernel/python_binding.hpp"
#include "source/global_names.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_fortran_name(const SourceTree& tree, const std::string& name) {
  return std::ranges::any_of(tree.files(), [&](const SourceFile& file) {
    return std::ranges::count(file.fortran.procedures, name, &FortranProcedure::name) > 0 ||
           has_item(file.fortran.modules, name);
  });
}

bool is_too_long_for_fortran(const KernelSite& site, const KernelDeclaration& kernel) {
  constexpr std::size_t longest_name = 63;
  // The module's name adds _kernel, and a template's version adds the name of its type.
  const std::size_t longest_suffix = kernel.types.empty() ? 7 : 20;
  return site.fortran_target && site.wrapper.size() + longest_suffix > longest_name;
}

std::optional<std::string> objection(const KernelProject& project, const KernelSite& site,
                                     const KernelDeclaration& kernel) {
  const SourceTree& tree = project.tree;
  if (tree.declares(site.wrapper) || tree.declares(kernel.name + "_kernel") ||
      is_fortran_name(tree, to_lower(site.wrapper))) {
    return "the project declares that name already";
  }
  for (const std::string& path : {site.header, site.source}) {
    if (fs::exists(tree.root() / path)) {
      return path + " exists";
    }
  }
  if (const SourceFile* const twin = tree.nearest_to(site.source);
      twin != nullptr && to_lower(twin->path) == to_lower(site.source)) {
    return "on Windows its file would be the same as " + twin->path;
  }
  if (!project.kind.is_generated() && is_global_name(kernel.name)) {
    return "the C library or CUDA has that name";
  }
  if (is_too_long_for_fortran(site, kernel)) {
    return "with the project's name in front, it is too long for Fortran";
  }
  for (const Parameter& parameter : kernel.parameters) {
    if (to_lower(parameter.name) == to_lower(site.wrapper) ||
        parameter.name == kernel.name + "_kernel") {
      return "one of its parameters has that name";
    }
  }
  if (project.kind.has_python() && is_bound_in_python(tree, kernel.name)) {
    return "the Python module has that name already";
  }
  return std::nullopt;
}

}  // namespace

void require_unused_name(const KernelProject& project, const KernelSite& site,
                         const KernelDeclaration& kernel) {
  if (const std::optional<std::string> reason = objection(project, site, kernel)) {
    throw Error(fmt::format("a kernel cannot be called {}: {}", kernel.name, *reason),
                "choose another name");
  }
}

}  // namespace cuweld

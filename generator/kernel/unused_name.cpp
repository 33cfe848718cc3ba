#include "kernel/unused_name.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/parts.hpp"
#include "kernel/python_binding.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/python_names.hpp"
#include "source/global_names.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The names, in lower case, that the kernel's Fortran module would define.
std::vector<std::string> fortran_names(const NewKernel& kernel) {
  const std::string wrapper = to_lower(kernel.site.wrapper);
  std::vector<std::string> names = {wrapper, wrapper + "_kernel"};
  for (const std::string& version : kernel.declaration.versions()) {
    for (const std::string_view ending : {"", "_host", "_device"}) {
      names.push_back(fmt::format("{}{}{}", wrapper, to_lower(suffix_for(version)), ending));
    }
  }
  return names;
}

/// A call to a procedure that is only declared may be waiting for this very kernel.
bool is_fortran_name(const SourceTree& tree, const std::string& name) {
  const auto defines = [&](const FortranProcedure& procedure) {
    return procedure.name == name && (!procedure.is_declaration || procedure.c_name);
  };
  return std::ranges::any_of(tree.files(), [&](const SourceFile& file) {
    return std::ranges::any_of(file.fortran.procedures, defines) ||
           has_item(file.fortran.modules, name);
  });
}

std::optional<std::string> objection_in_fortran(const NewKernel& kernel,
                                                const FortranTypes& types) {
  constexpr std::size_t longest_name = 63;
  std::vector<std::string> type_names;
  for (const DerivedType& type : types.definitions) {
    for (const std::string& name :
         type.constants.empty() ? std::vector{type.name} : type.constants) {
      type_names.push_back(to_lower(name));
    }
  }
  for (const std::string& name : fortran_names(kernel)) {
    if (name.size() > longest_name) {
      return "with the project's name in front, it is too long for Fortran";
    }
    if (is_fortran_name(kernel.project.tree, name)) {
      return fmt::format("the project declares that name already: its Fortran has {}", name);
    }
    if (has_item(type_names, name)) {
      return fmt::format("Fortran ignores case, and one of its types has the name {}", name);
    }
  }
  return std::nullopt;
}

/// Whether a file that may come to include the wrapper's header, or be linked with it, has its
/// name.
bool is_declared(const NewKernel& kernel) {
  const SourceTree& tree = kernel.project.tree;
  const std::string& wrapper = kernel.site.wrapper;
  const auto is_apart = [&](const SourceFile& file) {
    const bool is_test = fs::path(file.path).filename().string().starts_with("test_");
    return (is_test && file.outline.has_main()) || file.path == reduction_header(kernel);
  };
  const auto clashes = [&](const Definition& one) {
    const Function& function = *one.function;
    // The wrapper may share the name of the kernel that it wraps.
    const bool is_wrapped = kernel.existing && function.is_kernel;
    return !is_wrapped && !is_apart(*one.file) &&
           (function.owner.empty() || function.owner == kernel.site.cxx_namespace);
  };
  const auto has_variable = [&](const SourceFile& file) {
    return file.outline.outer_names.contains(wrapper) && !is_apart(file);
  };
  return std::ranges::any_of(tree.functions(wrapper), clashes) ||
         std::ranges::any_of(tree.files(), has_variable) ||
         (!kernel.existing && tree.declares(kernel.declaration.name + "_kernel"));
}

std::optional<std::string> objection_to_files(const NewKernel& kernel) {
  const SourceTree& tree = kernel.project.tree;
  const KernelSite& site = kernel.site;
  if (on_windows && is_windows_device(fs::path(site.header).stem().string())) {
    return "that is a device on Windows, where no file can have its name";
  }
  if (fs::exists(tree.root() / site.header)) {
    return site.header + " exists";
  }
  if (kernel.existing) {
    return std::nullopt;
  }
  if (fs::exists(tree.root() / site.source)) {
    return site.source + " exists";
  }
  if (const SourceFile* const twin = tree.nearest_to(site.source);
      twin != nullptr && to_lower(twin->path) == to_lower(site.source)) {
    return "on Windows its file would be the same as " + twin->path;
  }
  return std::nullopt;
}

std::optional<std::string> objection_in_python(const NewKernel& kernel) {
  const SourceTree& tree = kernel.project.tree;
  const std::string name = python_name(kernel.declaration.name);
  if (is_bound_in_python(tree, name)) {
    return "the Python module has that name already";
  }
  // Each of these is a name in the package, in its ops.py, or on torch.ops.PACKAGE.
  if (is_any_of(name, {"annotations", "is_emulated", "name", "ops", "torch", "tuple"})) {
    return "the Python package needs that name";
  }
  const std::string_view ending = "_into";
  const bool is_writers_name =
      name.ends_with(ending) &&
      is_bound_in_python(tree, name.substr(0, name.size() - ending.size()));
  if (is_writers_name || is_bound_in_python(tree, name + std::string(ending))) {
    return "NAME_into is the operator with which the kernel NAME writes to given tensors";
  }
  return std::nullopt;
}

std::optional<std::string> objection(const NewKernel& kernel, const FortranTypes* fortran_types) {
  const EditedProject& project = kernel.project;
  const std::string& name = kernel.declaration.name;
  const std::string& wrapper = kernel.site.wrapper;
  if (is_declared(kernel)) {
    return "the project declares that name already";
  }
  if (std::optional<std::string> reason = objection_to_files(kernel)) {
    return reason;
  }
  if (!project.kind.is_generated() && is_global_name(wrapper)) {
    return "the C library or CUDA has that name";
  }
  if (kernel.declaration.find(name + "_kernel") != nullptr) {
    return fmt::format("one of its parameters has the name {}_kernel", name);
  }
  if (project.kind.has_python()) {
    if (std::optional<std::string> reason = objection_in_python(kernel)) {
      return reason;
    }
  }
  return fortran_types != nullptr ? objection_in_fortran(kernel, *fortran_types) : std::nullopt;
}

std::string fix_for_taken_name(const SourceTree& tree, const std::string& name) {
  const auto is_kernel = [](const Definition& one) { return one.function->is_kernel; };
  if (std::ranges::any_of(tree.functions(name), is_kernel)) {
    return "choose another name, or add --wrap to wrap the kernel that is there";
  }
  for (const Definition& added : tree.functions(name + "_kernel")) {
    if (is_kernel(added)) {
      return "choose another name, or to change the kernel that is there, edit " + added.file->path;
    }
  }
  return "choose another name";
}

}  // namespace

void require_unused_name(const NewKernel& kernel, const FortranTypes* fortran_types) {
  const std::optional<std::string> reason = objection(kernel, fortran_types);
  if (!reason) {
    return;
  }
  const std::string& name = kernel.declaration.name;
  if (kernel.existing) {
    throw Error(fmt::format("the wrapper of {} cannot be called {}: {}", name, kernel.site.wrapper,
                            *reason),
                "if that is its wrapper, edit it, or remove it with its header and test; if not, "
                "rename the kernel");
  }
  throw Error(fmt::format("a kernel cannot be called {}: {}", name, *reason),
              fix_for_taken_name(kernel.project.tree, name));
}

}  // namespace cuweld

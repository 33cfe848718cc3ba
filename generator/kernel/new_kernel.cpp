#include "kernel/new_kernel.hpp"

#include <algorithm>

#include "kernel/body_checks.hpp"
#include "kernel/other_languages.hpp"
#include "kernel/small_floats.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::optional<ExistingKernel> wrapped_kernel(const EditedProject& project,
                                             const KernelRequest& request) {
  if (!request.wraps) {
    return std::nullopt;
  }
  std::vector<const SourceFile*> of_target;
  for (const BuildTarget& target : project.build.targets) {
    if (target.name == request.target) {
      std::ranges::transform(target.sources, std::back_inserter(of_target), &BuildSource::file);
    }
  }
  return find_existing_kernel(project.tree, request.declaration, of_target);
}

/// The types whose arithmetic the body does in a wider one.
std::set<std::string> narrow_types(const NewKernel& kernel) {
  std::set<std::string> types;
  // PyTorch's users expect this. In C and C++, a body for plain 16-bit floats means what it says.
  if (kernel.project.kind.has_python()) {
    types = plain_small_floats(kernel.declaration);
  }
  if (kernel.has_wide_type) {
    types.insert(kernel.declaration.type_parameter);
  }
  return types;
}

}  // namespace

NewKernel::NewKernel(const EditedProject& edited, const KernelRequest& request)
    : project(edited),
      declaration(request.declaration),
      existing(wrapped_kernel(project, request)),
      targets(choose_targets(project, request.target, existing ? &*existing : nullptr)),
      types(project.tree, targets.sources),
      is_backward(request.is_backward),
      backward_body(request.backward_body) {
  const bool fits_c = require_reachable(declaration, targets.callers, types);
  site = choose_site(project, targets, declaration.name, existing ? &*existing : nullptr, fits_c,
                     request.starts_tests);
  launch = choose_launch(declaration, request.over, request.reduction, types);
  has_wide_type = has_small_float_versions(declaration, types);
  if (existing) {
    grid = choose_grid(project.tree, *existing, declaration, launch, request.block);
    return;
  }
  std::string complex_type;
  for (const KernelParameter& parameter : declaration.parameters_for(declaration.versions()[0])) {
    if (complex_type.empty()) {
      complex_type = type_of(parameter).on_device;
    }
  }
  body = read_body(request.body, declaration, launch, complex_type);
  for (const std::string& narrow : narrow_types(*this)) {
    if (body.doubt.empty()) {
      body.doubt = doubt_about_sums(body.text, declaration, narrow);
    }
    body.text = with_wide_arithmetic(body.text, declaration, narrow);
  }
  Includes included = header_includes();
  included.add(body_includes());
  require_cxx_arithmetic(request.body, declaration);
  if (included.project.empty()) {
    require_cxx_names(request.body);
  }
  require_callable_on_device(Tokens(body.text), included);
  per_thread = elements_per_thread(declaration, launch, body.has_loop, types);
}

Includes NewKernel::body_includes() const {
  // The source defines Wide itself, though a header of the project may have that name too.
  const std::string& type = declaration.type_parameter;
  return types.includes_for(replace_all(body.text, declaration.wide_type(), type));
}

Includes NewKernel::header_includes() const {
  Includes includes;
  for (const std::string& version : declaration.versions()) {
    if (!version.empty()) {
      includes.add(types.find(version).includes);
    }
    for (const KernelParameter& parameter : declaration.parameters_for(version)) {
      includes.add(type_of(parameter).includes);
    }
  }
  return includes;
}

}  // namespace cuweld

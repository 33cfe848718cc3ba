#include "scaffold/add_kernel.hpp"

#include <algorithm>

#include "scaffold/kernel/parts.hpp"
#include "scaffold/kernel/project_edits.hpp"
#include "scaffold/kernel/python_binding.hpp"
#include "scaffold/kernel/unused_name.hpp"

namespace cuweld {
namespace {

void add_compiled_test(const KindFacts& kind, const KernelSite& site, const FileSet& parts,
                       Plan& plan, ProjectEdits& edits) {
  const SourceFile& lists = *site.tests;
  plan.write((lists.folder() / site.test_name).generic_string(),
             parts.at(site.test_name.ends_with(".f90") ? "test.f90" : "test.c"));
  const bool is_testing =
      kind.is_generated() || adds_tests(lists) ||
      std::ranges::count(lists.cmake.commands, "enable_testing", &CMakeCommand::name) > 0;
  edits.add_test(lists, (is_testing ? "" : "enable_testing()\n") + parts.at("test.cmake"));
}

}  // namespace

AddedKernel plan_kernel(const fs::path& folder, const KernelDeclaration& kernel,
                        const std::string& target, bool starts_tests) {
  AddedKernel result{Plan(folder), {}, {}};
  Plan& plan = result.plan;
  const KernelProject project(plan);
  const KindFacts& kind = project.kind;
  const KernelSite site = choose_site(project, kernel.name, target, starts_tests);
  require_unused_name(project, site, kernel);
  const FileSet parts = render_kernel_parts(project, site, kernel);
  ProjectEdits edits(result);

  result.source = site.source;
  plan.write(site.source, parts.at("kernel.cu"));
  plan.write(site.header, parts.at("wrapper.h"));
  edits.list_source(site.target, site.source);
  edits.use_cuda(site.target);

  if (site.fortran_target) {
    const std::string path =
        fs::path(site.source).replace_filename(kernel.name + "_kernel.f90").generic_string();
    plan.write(path, parts.at("interface.f90"));
    edits.list_source(*site.fortran_target, path);
  }
  if (kind.has_python()) {
    require_python_types(kernel);
    add_python_binding(project.tree, site.include, parts.at("binding.cpp"), edits);
    add_python_stub(kind.python_stub, parts.at("stub.pyi"), plan, edits);
    if (fs::is_directory(folder / kind.tests)) {
      plan.write(kind.tests + "/test_" + kernel.name + ".py", parts.at("test.py"));
    }
  } else if (site.tests != nullptr) {
    add_compiled_test(kind, site, parts, plan, edits);
  }
  result.has_test = kind.has_python() || site.tests != nullptr;
  edits.finish();
  return result;
}

}  // namespace cuweld

#include "kernel/python_package.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/python_binding.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/python_support.hpp"
#include "scaffold/templates.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The user may have moved the header, so it is found by what it declares.
bool has_current_call_class(const SourceTree& tree, const Plan& plan) {
  const std::string_view sign = "Array& output(";
  const auto is_written_with_it = [&](const auto& file) { return contains(file.second, sign); };
  const auto has_it = [&](const SourceFile& file) {
    return file.kind == FileKind::header && contains(file.text(), sign);
  };
  return std::ranges::any_of(plan.written_files(), is_written_with_it) ||
         std::ranges::any_of(tree.files(), has_it);
}

bool has_arrays(const KernelDeclaration& kernel) {
  return std::ranges::any_of(kernel.parameters, &KernelParameter::is_array);
}

std::string test_path(const NewKernel& kernel) {
  return fmt::format("{}/test_{}.py", kernel.project.kind.tests, kernel.declaration.name);
}

}  // namespace

PythonPackage::PythonPackage(const EditedProject& project, Plan& plan, ProjectEdits& edits)
    : project_(project),
      plan_(plan),
      edits_(edits),
      folder_(fs::path(project.kind.python_stub).remove_filename().generic_string()) {
  if (!has_current_call_class(project.tree, plan)) {
    Manifest manifest = project.manifest;
    if (const auto note = update_python_support(render_kind(manifest), manifest, plan)) {
      notes_.push_back(*note);
    }
    record_files(plan, manifest.files);
  }
  has_operators_ =
      has_current_call_class(project.tree, plan) && !text_of(folder_ + "_routing.py").empty();
}

std::vector<std::string> PythonPackage::parts_for(const NewKernel& kernel) const {
  if (!has_operators_ && kernel.declaration.has_shapes()) {
    throw Error(
        "a kernel with shapes needs the src/call.hpp and _routing.py of this cuweld",
        notes_.empty() ? "run cuweld update, or copy them from a new python project" : notes_[0]);
  }
  return {"binding.cpp", "stub.pyi",         "function.py", "operator.py",
          "test.py",     "gradient_test.py", "gradient.py", "is_emulated.cpp"};
}

void PythonPackage::add(const NewKernel& kernel, const FileSet& parts) {
  std::string binding = parts.at("binding.cpp");
  if (has_operators_) {
    add_shared_parts();
  }
  const std::string& stubs = project_.kind.python_stub;
  // The tests of an operator ask this, to choose their device.
  if (has_operators_ && !kernel.is_backward && !is_bound_in_python(project_.tree, "is_emulated")) {
    binding = parts.at("is_emulated.cpp") + "\n" + binding;
    append(stubs, "def is_emulated() -> bool: ...\n");
  }
  add_python_binding(project_.tree, kernel.site.include, binding, edits_);
  append(stubs, parts.at("stub.pyi"));
  if (has_operators_ && has_arrays(kernel.declaration)) {
    append(folder_ + "_kernels.py", "\n\n" + parts.at("function.py"));
    append(folder_ + "ops.py", "\n\n" + parts.at("operator.py"));
  }
  if (!kernel.is_backward && fs::is_directory(plan_.root() / project_.kind.tests)) {
    plan_.write(test_path(kernel), parts.at("test.py"));
  }
}

void PythonPackage::add_gradient(const NewKernel& forward, const FileSet& parts) {
  const std::string operators = folder_ + "ops.py";
  const std::string schema = search(parts.at("operator.py"), R"("\w+\(.*?")")[0];
  if (!contains(text_of(operators), schema)) {
    throw Error(fmt::format("the project has {} already, and {} has no operator {}",
                            forward.declaration.name, operators, schema),
                "give the declaration that the kernel was added with, or choose another name");
  }
  append(operators, "\n\n" + parts.at("gradient.py"));
  if (contains(text_of(test_path(forward)), "def make_arguments(")) {
    append(test_path(forward), "\n\n" + parts.at("gradient_test.py"));
  } else {
    notes_.push_back(fmt::format("{} has no make_arguments(), so it got no test of the gradient",
                                 test_path(forward)));
  }
}

/// As the file will be once the plan is carried out.
std::optional<std::string> PythonPackage::bytes_of(const std::string& path) {
  const auto change = plan_.changes().find(path);
  return change != plan_.changes().end() ? change->second.after : plan_.read(path);
}

std::string PythonPackage::text_of(const std::string& path) {
  return SavedText(bytes_of(path).value_or("")).text();
}

void PythonPackage::append(const std::string& path, const std::string& lines) {
  const std::optional<std::string> bytes = bytes_of(path);
  if (!bytes) {
    edits_.leave_to_the_user("to the package's " + fs::path(path).filename().string(), lines);
    return;
  }
  const SavedText saved(*bytes);
  const std::string addition = saved.text().ends_with('\n') ? lines : "\n" + lines;
  plan_.write(path, saved.encode(saved.text() + saved.with_line_ends(addition)));
}

/// A project of release 0.1 has none of these.
void PythonPackage::add_shared_parts() {
  for (const std::string name : {"ops.py", "_kernels.py"}) {
    if (!bytes_of(folder_ + name)) {
      const Manifest bare{project_.manifest.name, "python", {{bare_variable, "true"}}};
      const std::string path = fmt::format("python/{}/{}", identifier_for(bare.name), name);
      plan_.write(folder_ + name, render_kind(bare).at(path));
    }
  }
  if (!contains(text_of(project_.kind.python_stub), "_routing")) {
    append(project_.kind.python_stub, "\nfrom . import _routing  # noqa: E402\n\n");
  }
  if (!matches(text_of(folder_ + "__init__.py"), R"(\b_kernels\b)")) {
    append(folder_ + "__init__.py", "from ._kernels import *  # noqa: F403\n");
  }
}

}  // namespace cuweld

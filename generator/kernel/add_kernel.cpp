#include "kernel/add_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/backward.hpp"
#include "kernel/call_summary.hpp"
#include "kernel/formatting.hpp"
#include "kernel/fortran_parameters.hpp"
#include "kernel/parts.hpp"
#include "kernel/python_binding.hpp"
#include "kernel/python_declaration.hpp"
#include "kernel/python_package.hpp"
#include "kernel/test_target.hpp"
#include "kernel/unused_name.hpp"
#include "kernel/windows_types.hpp"
#include "scaffold/python_names.hpp"
#include "scaffold/templates.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The file of templates/kernel that becomes the kernel's .cu file, or the end of it.
std::string source_part(const NewKernel& kernel) {
  if (kernel.existing) {
    return "wrapped.cu";
  }
  if (!kernel.launch.reduction.empty()) {
    return "reduction.cu";
  }
  return kernel.launch.origin == KernelLaunch::Origin::guessed ? "guessed.cu" : "elementwise.cu";
}

bool lacks_reduction_header(const NewKernel& kernel) {
  return !kernel.launch.reduction.empty() &&
         kernel.project.tree.at(reduction_header(kernel)) == nullptr;
}

/// `fortran` and `python` may be null.
FileSet render_kernel_parts(const NewKernel& kernel, const FortranModules* fortran,
                            const PythonPackage* python) {
  std::vector<std::string> parts =
      fortran != nullptr ? fortran->parts() : std::vector<std::string>();
  parts.insert(parts.end(), {source_part(kernel), "wrapper.h"});
  if (lacks_reduction_header(kernel)) {
    parts.emplace_back("reduction.cuh");
  }
  nlohmann::json values = describe_kernel(kernel, fortran);
  values["test"] = describe_test_target(kernel, fortran);
  if (python != nullptr) {
    std::ranges::copy(python->parts_for(kernel), std::back_inserter(parts));
    values["python"]["has_operators"] = python->has_operators();
  } else if (kernel.site.tests != nullptr) {
    parts.insert(parts.end(), {"test." + kernel.site.test_language, "test.cmake"});
  }
  return render_parts("kernel", parts, values);
}

void add_code(const NewKernel& kernel, const FileSet& parts, Plan& plan, ProjectEdits& edits) {
  const KernelSite& site = kernel.site;
  const ChosenTarget& target = kernel.targets.target;
  const std::string code = formatted(parts.at(source_part(kernel)), plan.root(), site.source);
  if (kernel.existing) {
    edits.append(*kernel.existing->source, code);
  } else {
    plan.write(site.source, code);
  }
  plan.write(site.header, formatted(parts.at("wrapper.h"), plan.root(), site.header));
  if (lacks_reduction_header(kernel)) {
    const std::string path = reduction_header(kernel);
    plan.write(path, formatted(parts.at("reduction.cuh"), plan.root(), path));
  }
  const bool is_listed = kernel.existing && target.definition != nullptr &&
                         is_built_into(kernel.project.build, *target.definition, site.source);
  if (!is_listed) {
    edits.list_source(target, site.source);
  }
}

void add_compiled_test(const NewKernel& kernel, const FileSet& parts, Plan& plan,
                       ProjectEdits& edits) {
  const SourceFile& lists = *kernel.site.tests;
  const std::string path = test_source(kernel);
  const std::string& text = parts.at("test." + kernel.site.test_language);
  plan.write(path, kernel.site.test_language == "f90" ? with_continued_lines(text)
                                                      : formatted(text, plan.root(), path));
  const bool is_testing =
      kernel.project.kind.is_generated() || adds_tests(lists) ||
      std::ranges::count(lists.cmake.commands, "enable_testing", &CMakeCommand::name) > 0;
  edits.add_test(lists, (is_testing ? "" : "enable_testing()\n") + parts.at("test.cmake"));
}

/// Whatever includes the wrapper's header may include these headers a second time.
void guard_headers(const NewKernel& kernel, AddedKernel& result, ProjectEdits& edits) {
  const KindFacts& kind = kernel.project.kind;
  for (const SourceFile* const header : kernel.header_includes().project) {
    if (!matches(
            header->text(),
            R"((?m)^\s*#\s*(pragma\s+once|(ifndef|if\s*!\s*defined)\W+(\w+)\W[^#]*#\s*define\s+\3\b))")) {
      edits.insert_before(*header, header->text(), "#pragma once\n\n");
      result.notes.push_back(header->path + " had no include guard, so it got #pragma once");
    }
    if (kind.exports && !is_inside(header->path, kind.include_folder)) {
      result.notes.push_back(fmt::format("{} is not installed with the library; move it below {}/",
                                         header->path, kind.include_folder));
    }
  }
}

/// An adopted project still has its old build files, and its owner is used to them.
void note_old_build(const NewKernel& kernel, AddedKernel& result) {
  const bool has_new_sources = !kernel.existing || kernel.targets.fortran;
  if (kernel.project.manifest.kind != "adopted" || !has_new_sources) {
    return;
  }
  for (const SourceFile& file : kernel.project.tree.files()) {
    const bool is_own_makefile = file.kind == FileKind::makefile && !contains(file.text(), "cmake");
    if (is_own_makefile || file.path.ends_with(".vcxproj")) {
      result.notes.push_back(
          fmt::format("{} does not get the new files, so a program that calls the kernel builds "
                      "only with CMake",
                      file.path));
      return;
    }
  }
}

/// A library keeps CUDA to itself, so that those who call none of its wrappers need no toolkit.
void note_private_cuda(const NewKernel& kernel, AddedKernel& result) {
  if (kernel.project.kind.exports && keeps_cuda_private(kernel.targets.target)) {
    result.notes.push_back(fmt::format(
        "{0} uses CUDA as PRIVATE, so a target that calls this kernel needs CUDA itself, as from "
        "cuweld_use_cuda(TARGET). To give it to all of {0}'s users, take PRIVATE out",
        kernel.targets.target.name));
  }
}

/// Adds the kernel, its wrapper and any Fortran modules. Returns all the rendered parts.
FileSet add_sources(const NewKernel& kernel, const PythonPackage* python, AddedKernel& result,
                    ProjectEdits& edits) {
  std::optional<FortranModules> fortran;
  if (kernel.targets.fortran) {
    fortran.emplace(kernel, *kernel.targets.fortran);
  }
  require_unused_name(kernel, fortran ? &fortran->types() : nullptr);
  FileSet parts = render_kernel_parts(kernel, fortran ? &*fortran : nullptr, python);
  add_code(kernel, parts, result.plan, edits);
  if (fortran) {
    fortran->write(parts, result.plan, edits);
    std::ranges::copy(fortran->notes(), std::back_inserter(result.notes));
  }
  if (!kernel.body.doubt.empty()) {
    result.notes.push_back(kernel.body.doubt);
  }
  if (on_windows) {
    std::ranges::copy(notes_on_types_under_msvc(kernel), std::back_inserter(result.notes));
  }
  result.is_emulated = result.is_emulated && kernel.header_includes().is_emulated() &&
                       source_includes(kernel).is_emulated();
  return parts;
}

FileSet add_forward(const NewKernel& kernel, PythonPackage* python, AddedKernel& result,
                    ProjectEdits& edits) {
  FileSet parts = add_sources(kernel, python, result, edits);
  edits.use_cuda(kernel.targets.target);
  note_private_cuda(kernel, result);
  note_old_build(kernel, result);
  edits.search_folder(kernel.targets.target, kernel.project.kind.include_folder);
  guard_headers(kernel, result, edits);
  if (python != nullptr) {
    python->add(kernel, parts);
  } else if (kernel.site.tests != nullptr) {
    add_compiled_test(kernel, parts, result.plan, edits);
  } else {
    result.notes.emplace_back("the project has no tests, so none was written; --test starts them");
    if (kernel.targets.target.is_program()) {
      result.untested_program = kernel.targets.target.name;
    }
  }
  result.summary = kernel.existing
                       ? describe_grid(kernel.grid, kernel.launch)
                       : describe_launch(kernel.declaration, kernel.launch, kernel.per_thread);
  result.summary += describe_call(kernel);
  return parts;
}

std::string describe_backward(const NewKernel& backward) {
  std::vector<std::string> gradients;
  for (const KernelParameter& parameter : backward.declaration.parameters) {
    if (parameter.is_written()) {
      gradients.push_back(parameter.name);
    }
  }
  return fmt::format("Backward: {} gives {}{} in {}\n", backward.declaration.name,
                     fmt::join(gradients, " and "),
                     backward.body.text.empty() ? "; write its body" : ",", backward.site.source);
}

/// The forward kernel may have been added earlier, without --grad.
void add_with_gradient(const NewKernel& forward, const KernelRequest& request,
                       PythonPackage& python, AddedKernel& result, ProjectEdits& edits) {
  const KernelRequest of_backward = backward_request(forward, request);
  const NewKernel backward(forward.project, of_backward);
  result.was_there =
      is_bound_in_python(forward.project.tree, python_name(forward.declaration.name));
  const FileSet parts = result.was_there ? render_kernel_parts(forward, nullptr, &python)
                                         : add_forward(forward, &python, result, edits);
  python.add(backward, add_sources(backward, &python, result, edits));
  python.add_gradient(forward, parts);
  result.summary += describe_backward(backward);
}

}  // namespace

AddedKernel plan_kernel(const fs::path& folder, KernelRequest request) {
  AddedKernel result{Plan(folder)};
  const EditedProject project(result.plan);
  if (request.has_gradient && !project.kind.has_python()) {
    throw Error("--grad wires a kernel to PyTorch, and this is no Python project",
                "leave it out, or start one with: cuweld new DIR --kind python");
  }
  if (project.kind.has_python()) {
    request.declaration = with_python_defaults(request.declaration);
    if (!request.wraps) {
      request.declaration = with_wide_numbers(request.declaration);
    }
  }
  const NewKernel kernel(project, request);
  ProjectEdits edits(result.plan);
  if (project.kind.has_python()) {
    PythonPackage python(project, result.plan, edits);
    if (request.has_gradient) {
      add_with_gradient(kernel, request, python, result, edits);
    } else {
      add_forward(kernel, &python, result, edits);
    }
    std::ranges::copy(python.notes(), std::back_inserter(result.notes));
  } else {
    add_forward(kernel, nullptr, result, edits);
  }
  result.by_hand = edits.finish();
  result.source = kernel.site.source;
  result.is_in_python = project.kind.has_python();
  if (!result.is_emulated) {
    result.notes.emplace_back(
        "the kernel includes a CUDA library that the emulator lacks, so the project now needs "
        "NVIDIA's toolkit");
  }
  return result;
}

}  // namespace cuweld

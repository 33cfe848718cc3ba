#include "kernel/site.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/project_name.hpp"
#include "scaffold/templates.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Beside the target's kernels, or else beside its other sources.
fs::path choose_folder(const EditedProject& project, const BuildTarget* target) {
  for (const BuildSource* beside : {first_source(target, FileKind::cuda), first_source(target)}) {
    if (beside != nullptr) {
      return fs::path(beside->path).parent_path();
    }
  }
  return project.kind.sources.empty() && target != nullptr ? target->folder : project.kind.sources;
}

const SourceFile* choose_tests(const EditedProject& project, bool starts_tests) {
  if (const SourceFile* const usual = project.tree.at(project.kind.tests + "/CMakeLists.txt")) {
    return usual;
  }
  for (const SourceFile& file : project.tree.files()) {
    if (file.path.ends_with("CMakeLists.txt") && adds_tests(file)) {
      return &file;
    }
  }
  return starts_tests ? project.tree.at("CMakeLists.txt") : nullptr;
}

bool has_c_files(const SourceTree& tree) {
  return std::ranges::count(tree.files(), FileKind::c, &SourceFile::kind) > 0;
}

std::string choose_test_language(const EditedProject& project, const KernelTargets& targets,
                                 bool is_cxx) {
  const KindFacts& kind = project.kind;
  if (targets.fortran && (kind.fortran == KindFacts::Fortran::always || !kind.is_generated())) {
    return "f90";
  }
  const bool has_c = kind.is_generated() ? has_c_files(project.tree) : targets.callers.has_c;
  return has_c && !is_cxx ? "c" : "cpp";
}

}  // namespace

bool KernelTargets::has_fixed_form_sources() const {
  return std::ranges::any_of(sources, [](const SourceFile* file) {
    return file->kind == FileKind::fortran && has_fixed_form(file->path);
  });
}

KernelTargets choose_targets(const EditedProject& project, const std::string& wanted,
                             const ExistingKernel* existing) {
  const KindFacts& kind = project.kind;
  const bool follows_source = wanted.empty() && existing != nullptr;
  KernelTargets targets{choose_kernel_target(
      project, follows_source ? target_with_source(project, existing->source->path) : wanted)};
  targets.fortran = fortran_target_for(project, targets.target);

  Callers& callers = targets.callers;
  callers.has_c = has_c_files(project.tree);
  if (targets.target.definition != nullptr) {
    callers.has_c = false;
    for (const BuildTarget* const user : users_of(project.build, *targets.target.definition)) {
      for (const BuildSource& source : user->sources) {
        if (source.file != nullptr) {
          targets.sources.push_back(source.file);
          callers.has_c = callers.has_c || source.language == Language::c;
        }
      }
    }
  }
  callers.has_fortran = targets.fortran.has_value();
  callers.has_python = kind.has_python();
  if (kind.is_generated()) {
    // In a Fortran or Python project, C is only the way to the wrapper.
    callers.has_c = kind.api == KindFacts::Api::c && !callers.has_python &&
                    kind.fortran != KindFacts::Fortran::always;
  }
  return targets;
}

KernelSite choose_site(const EditedProject& project, const KernelTargets& targets,
                       const std::string& kernel, const ExistingKernel* existing, bool fits_c,
                       bool starts_tests) {
  const KindFacts& kind = project.kind;
  KernelSite site;
  const bool has_c_api =
      kind.is_generated() ? kind.api == KindFacts::Api::c : has_c_files(project.tree) && fits_c;
  site.is_cxx = !has_c_api && !targets.fortran;
  site.wrapper = kernel;
  if (kind.is_generated() && site.is_cxx) {
    site.cxx_namespace = variables_for(project.manifest.name).at("cxx_namespace");
  } else if (kind.is_generated()) {
    // C has no namespaces, so a generated project's symbols start with its name.
    site.wrapper = identifier_for(project.manifest.name) + "_" + kernel;
  }

  site.source =
      (choose_folder(project, targets.target.definition) / (kernel + ".cu")).generic_string();
  if (existing != nullptr) {
    site.source = existing->source->path;
    const bool shares_scope =
        fmt::format("{}", fmt::join(existing->namespaces, "::")) == site.cxx_namespace;
    if (site.wrapper == kernel && shares_scope && !existing->can_be_overloaded) {
      site.wrapper = "launch_" + kernel;
    }
  }

  const fs::path headers = kind.include_folder.empty() ? fs::path(site.source).parent_path()
                                                       : fs::path(kind.include_folder);
  const std::string_view ending = site.is_cxx ? ".hpp" : ".h";
  site.include = fmt::format("{}{}{}", kind.header_prefix, kernel, ending);
  // An old kernel often has a header of its own name.
  if (existing != nullptr && fs::exists(project.tree.root() / headers / site.include)) {
    site.include = fmt::format("{}launch_{}{}", kind.header_prefix, kernel, ending);
  }
  site.header = (headers / site.include).generic_string();

  site.tests = choose_tests(project, starts_tests);
  site.test_language = choose_test_language(project, targets, site.is_cxx);
  return site;
}

std::string include_path(const KindFacts& kind, const std::string& from,
                         const std::string& header) {
  const bool is_public = !kind.include_folder.empty() && is_inside(header, kind.include_folder);
  const fs::path start = is_public ? fs::path(kind.include_folder) : fs::path(from).parent_path();
  return fs::path(header).lexically_relative(start).generic_string();
}

bool adds_tests(const SourceFile& lists) {
  return std::ranges::any_of(lists.cmake.commands, [](const CMakeCommand& command) {
    return is_any_of(command.name, {"add_test", "cuweld_add_test", "cuweld_discover_tests"});
  });
}

}  // namespace cuweld

#include "kernel/test_target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_separable(const ChosenTarget& target) {
  const BuildSource* const source = first_source(target.definition, FileKind::cuda);
  return source != nullptr && source->compile != nullptr && source->compile->has(Role::separable);
}

/// The library that the test links. If it is empty, the test compiles the kernel itself.
std::string tested_library(const NewKernel& kernel) {
  const KernelTargets& targets = kernel.targets;
  const bool is_fortran = kernel.site.test_language == "f90";
  const ChosenTarget& target = is_fortran && targets.fortran ? *targets.fortran : targets.target;
  return kernel.project.kind.is_generated() && !target.is_program() ? target.name : "";
}

/// A file of the user's may call into any other of its target, so the test has to have them all.
std::vector<std::string> compiled_sources(const NewKernel& kernel) {
  std::vector<std::string> paths = {kernel.site.source};
  const BuildTarget* const target = kernel.targets.target.definition;
  if (!kernel.existing || target == nullptr) {
    return paths;
  }
  const Outline& outline = kernel.existing->source->outline;
  const bool has_host_code = std::ranges::any_of(
      outline.functions, [](const Function& one) { return one.has_body && one.is_host; });
  for (const BuildSource& source : target->sources) {
    const bool may_be_called =
        has_host_code ? source.language != Language::fortran : source.language == Language::cuda;
    if (source.file != nullptr && source.is_certain && may_be_called) {
      add_once(paths, source.path);
    }
  }
  return paths;
}

}  // namespace

std::string test_source(const NewKernel& kernel) {
  const fs::path folder = kernel.site.tests != nullptr ? kernel.site.tests->folder() : "";
  return (folder / fmt::format("test_{}.{}", kernel.declaration.name, kernel.site.test_language))
      .generic_string();
}

nlohmann::json describe_test_target(const NewKernel& kernel, const FortranModules* fortran) {
  const KernelSite& site = kernel.site;
  const std::string path = test_source(kernel);
  std::vector<std::string> paths = compiled_sources(kernel);
  const bool has_modules = fortran != nullptr && site.test_language == "f90";
  if (has_modules) {
    std::ranges::copy(fortran->sources(), std::back_inserter(paths));
  }
  std::vector<std::string> sources;
  std::vector<std::string> free_form = {fs::path(path).filename().string()};
  bool has_other_main = false;
  for (const std::string& source : paths) {
    sources.push_back(cmake_quoted(
        fs::path(source).lexically_relative(fs::path(path).parent_path()).generic_string()));
    if (source.ends_with(".f90")) {
      free_form.push_back(sources.back());
    }
    const SourceFile* const file = kernel.project.tree.at(source);
    has_other_main = has_other_main || (file != nullptr && file->outline.has_main());
  }
  const std::string library = tested_library(kernel);
  const KernelTargets& targets = kernel.targets;
  return {{"file", fs::path(path).filename().string()},
          {"include", include_path(kernel.project.kind, path, site.header)},
          {"library", library},
          {"sources", sources},
          {"like", targets.target.name},
          {"has_other_main", has_other_main && library.empty()},
          {"is_separable", kernel.existing && is_separable(targets.target)},
          {"fortran_flags",
           has_modules && targets.fortran ? allow_modern_fortran(*targets.fortran, free_form) : ""},
          {"module_owner", has_modules && targets.fortran ? targets.fortran->name : ""}};
}

}  // namespace cuweld

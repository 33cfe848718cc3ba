#include "scaffold/kernel/site.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/readers.hpp"
#include "build/traced_text.hpp"
#include "scaffold/project_name.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether one command makes it, so that a source can be added there.
bool is_editable(const BuildTarget& target) {
  return target.command != nullptr && !has_unknown(target.name) &&
         is_any_of(target.command->name, {"add_executable", "add_library"});
}

ChosenTarget target_named(const Build& build, const std::string& name) {
  const auto found = std::ranges::find_if(build.targets, [&](const BuildTarget& target) {
    return target.name == name && is_editable(target);
  });
  return {name, found != build.targets.end() ? &*found : nullptr};
}

/// Its first source in the project, of this kind if one is given. Null if it has none.
const BuildSource* first_source(const BuildTarget* target, std::optional<FileKind> kind = {}) {
  if (target == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(target->sources, [&](const BuildSource& source) {
    const bool is_outside = source.path.starts_with('/') || source.path.starts_with("..");
    return !is_outside && !has_unknown(source.path) && (!kind || kind_of(source.path) == kind);
  });
  return found != target->sources.end() ? &*found : nullptr;
}

bool is_test_or_benchmark(const BuildTarget& target) {
  return matches(target.place.path(), "^(tests?|bench)/") || target.name.starts_with("test_") ||
         target.name.ends_with("_test");
}

/// A function may make a target in a way that the model cannot follow.
bool is_mentioned(const KernelProject& project, const std::string& name) {
  for (const SourceFile& file : project.tree.files()) {
    for (const CMakeCommand& command : file.cmake.commands) {
      if (command.has(name)) {
        return true;
      }
    }
  }
  return std::ranges::count(project.build.targets, name, &BuildTarget::name) > 0;
}

/// Empty if it is not clear.
std::string obvious_target(const KernelProject& project, const std::vector<std::string>& all,
                           const std::vector<std::string>& with_kernels) {
  const std::string& usual = project.kind.target;
  const bool is_there = target_named(project.build, usual).definition != nullptr;
  if (!usual.empty() && (is_there || with_kernels.size() != 1)) {
    return usual;
  }
  if (all.size() == 1) {
    return all[0];
  }
  return with_kernels.size() == 1 && project.kind.guesses_target ? with_kernels[0] : "";
}

ChosenTarget choose_target(const KernelProject& project, const std::string& wanted) {
  std::vector<std::string> all;
  std::vector<std::string> with_kernels;
  for (const BuildTarget& target : project.build.targets) {
    if (!is_editable(target) || is_test_or_benchmark(target)) {
      continue;
    }
    all.push_back(target.name);
    if (first_source(&target, FileKind::cuda) != nullptr) {
      with_kernels.push_back(target.name);
    }
  }
  const std::string name = wanted.empty() ? obvious_target(project, all, with_kernels) : wanted;
  if (!matches(name, R"(^[\w.+-]+\z)") || (!wanted.empty() && !is_mentioned(project, wanted))) {
    throw Error(wanted.empty() ? "it is not clear which target should have the kernel"
                               : fmt::format("there is no target called '{}'", wanted),
                fmt::format("choose one with --target: {}", fmt::join(all, ", ")));
  }
  return target_named(project.build, name);
}

std::optional<ChosenTarget> choose_fortran_target(const KernelProject& project,
                                                  const ChosenTarget& for_kernel) {
  if (first_source(for_kernel.definition, FileKind::fortran) != nullptr) {
    return for_kernel;
  }
  ChosenTarget usual = target_named(project.build, project.kind.fortran_target);
  if (usual.definition != nullptr || project.kind.fortran == KindFacts::Fortran::always) {
    return usual;
  }
  if (project.kind.fortran == KindFacts::Fortran::if_any_target_has_it) {
    for (const BuildTarget& target : project.build.targets) {
      if (is_editable(target) && first_source(&target, FileKind::fortran) != nullptr) {
        return ChosenTarget{target.name, &target};
      }
    }
  }
  return std::nullopt;
}

/// Beside the target's kernels, or else beside its other sources.
fs::path choose_folder(const KernelProject& project, const BuildTarget* target) {
  for (const BuildSource* beside : {first_source(target, FileKind::cuda), first_source(target)}) {
    if (beside != nullptr) {
      return fs::path(beside->path).parent_path();
    }
  }
  return project.kind.sources.empty() && target != nullptr ? target->folder : project.kind.sources;
}

const SourceFile* choose_tests(const KernelProject& project, bool starts_tests) {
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

}  // namespace

KernelProject::KernelProject(Plan& plan)
    : manifest(read_manifest(plan)),
      kind(read_kind_facts(manifest.kind, manifest.name)),
      tree(plan.root()) {
  read_cmake_projects(tree, build);
}

KernelSite choose_site(const KernelProject& project, const std::string& kernel,
                       const std::string& wanted_target, bool starts_tests) {
  const KindFacts& kind = project.kind;
  const bool has_c = std::ranges::count(project.tree.files(), FileKind::c, &SourceFile::kind) > 0;
  KernelSite site;
  site.target = choose_target(project, wanted_target);
  site.fortran_target = choose_fortran_target(project, site.target);
  site.is_cxx =
      kind.is_generated() ? kind.api == KindFacts::Api::cxx : !has_c && !site.fortran_target;
  // C has no namespaces, so a generated project's symbols start with its name.
  site.wrapper =
      kind.api == KindFacts::Api::c ? identifier_for(project.manifest.name) + "_" + kernel : kernel;

  const fs::path folder = choose_folder(project, site.target.definition);
  const fs::path headers = kind.include_folder.empty() ? folder : fs::path(kind.include_folder);
  site.source = (folder / (kernel + ".cu")).generic_string();
  site.include = kind.header_prefix + kernel + (site.is_cxx ? ".hpp" : ".h");
  site.header = (headers / site.include).generic_string();

  site.tests = choose_tests(project, starts_tests);
  site.test_name = "test_" + kernel;
  if (kind.fortran == KindFacts::Fortran::always) {
    site.test_name += ".f90";
  } else {
    site.test_name += site.is_cxx || !has_c ? ".cpp" : ".c";
  }
  return site;
}

bool adds_tests(const SourceFile& lists) {
  return std::ranges::any_of(lists.cmake.commands, [](const CMakeCommand& command) {
    return is_any_of(command.name, {"add_test", "cuweld_add_test"});
  });
}

}  // namespace cuweld

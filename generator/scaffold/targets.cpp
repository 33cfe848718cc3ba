#include "scaffold/targets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/readers.hpp"
#include "build/traced_text.hpp"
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

bool is_test_or_benchmark(const BuildTarget& target) {
  return matches(target.place.path(), "^(tests?|bench)/") || target.name.starts_with("test_") ||
         target.name.ends_with("_test");
}

/// A function may make a target in a way that the model cannot follow.
bool is_mentioned(const EditedProject& project, const std::string& name) {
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
std::string obvious_target(const EditedProject& project, const std::vector<std::string>& all,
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

/// The targets that a source can be added to, and that have one of this kind if one is given.
std::vector<std::string> editable_targets(const Build& build, std::optional<FileKind> kind = {}) {
  std::vector<std::string> names;
  for (const BuildTarget& target : build.targets) {
    if (is_editable(target) && !is_test_or_benchmark(target) &&
        (!kind || first_source(&target, kind) != nullptr)) {
      names.push_back(target.name);
    }
  }
  return names;
}

ChosenTarget checked_choice(const EditedProject& project, const std::string& wanted,
                            const std::string& obvious, std::string_view what) {
  const std::string name = wanted.empty() ? obvious : wanted;
  if (!matches(name, R"(^[\w.+-]+\z)") || (!wanted.empty() && !is_mentioned(project, wanted))) {
    throw Error(wanted.empty()
                    ? fmt::format("it is not clear which target should have the {}", what)
                    : fmt::format("there is no target called '{}'", wanted),
                fmt::format("choose one with --target: {}",
                            fmt::join(editable_targets(project.build), ", ")));
  }
  return target_named(project.build, name);
}

/// The target, and all that it links directly or through others.
std::vector<const BuildTarget*> with_libraries(const Build& build, const BuildTarget& target) {
  std::vector<const BuildTarget*> found = {&target};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::size_t index : found[next]->uses) {
      add_once(found, &build.targets[index]);
    }
  }
  return found;
}

bool compiles(const BuildTarget& target, const std::string& path) {
  return std::ranges::count(target.sources, path, &BuildSource::path) > 0;
}

}  // namespace

EditedProject::EditedProject(Plan& plan)
    : manifest(read_manifest(plan)), kind(read_kind_facts(manifest)), tree(plan.root()) {
  tree.require_none_held_open();
  read_cmake_projects(tree, build);
}

ChosenTarget choose_kernel_target(const EditedProject& project, const std::string& wanted) {
  const std::string obvious = obvious_target(project, editable_targets(project.build),
                                             editable_targets(project.build, FileKind::cuda));
  return checked_choice(project, wanted, obvious, "kernel");
}

ChosenTarget choose_module_target(const EditedProject& project, const std::string& wanted) {
  const std::vector<std::string> with_fortran = editable_targets(project.build, FileKind::fortran);
  if (with_fortran.empty() && wanted.empty()) {
    throw Error("no target of the project has Fortran sources, so none can use the module",
                "enable Fortran in project(), and name the module's target with --target");
  }
  std::string obvious = with_fortran.size() == 1 ? with_fortran[0] : "";
  if (has_item(with_fortran, project.kind.fortran_target)) {
    obvious = project.kind.fortran_target;
  }
  return checked_choice(project, wanted, obvious, "module");
}

std::optional<ChosenTarget> fortran_target_for(const EditedProject& project,
                                               const ChosenTarget& for_kernel) {
  if (first_source(for_kernel.definition, FileKind::fortran) != nullptr) {
    return for_kernel;
  }
  ChosenTarget usual = target_named(project.build, project.kind.fortran_target);
  if (usual.definition != nullptr || project.kind.fortran == KindFacts::Fortran::always) {
    return usual;
  }
  for (const std::string& name : editable_targets(project.build, FileKind::fortran)) {
    ChosenTarget target = target_named(project.build, name);
    if (project.kind.fortran == KindFacts::Fortran::if_any_target_has_it ||
        has_item(with_libraries(project.build, *target.definition), for_kernel.definition)) {
      return target;
    }
  }
  return std::nullopt;
}

std::string target_with_source(const EditedProject& project, const std::string& path) {
  for (const BuildTarget& target : project.build.targets) {
    if (!is_test_or_benchmark(target) && !has_unknown(target.name) && compiles(target, path)) {
      return target.name;
    }
  }
  return {};
}

const BuildSource* first_source(const BuildTarget* target, std::optional<FileKind> kind) {
  if (target == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(target->sources, [&](const BuildSource& source) {
    const bool is_outside = source.path.starts_with('/') || source.path.starts_with("..");
    return !is_outside && !has_unknown(source.path) && (!kind || kind_of(source.path) == kind);
  });
  return found != target->sources.end() ? &*found : nullptr;
}

bool keeps_cuda_private(const ChosenTarget& target) {
  if (target.definition == nullptr) {
    return false;
  }
  for (const CMakeCommand& command : target.definition->place.file->cmake.commands) {
    if (command.name == "cuweld_use_cuda" &&
        command.value(0) == target.definition->command->value(0) &&
        std::ranges::count(command.arguments, "PRIVATE", &CMakeArgument::text) > 0) {
      return true;
    }
  }
  return false;
}

std::vector<const BuildTarget*> users_of(const Build& build, const BuildTarget& target) {
  std::vector<const BuildTarget*> users;
  for (const BuildTarget& other : build.targets) {
    if (&other == &target ||
        (!is_test_or_benchmark(other) && has_item(with_libraries(build, other), &target))) {
      users.push_back(&other);
    }
  }
  return users;
}

bool is_built_into(const Build& build, const BuildTarget& target, const std::string& path) {
  return std::ranges::any_of(with_libraries(build, target),
                             [&](const BuildTarget* part) { return compiles(*part, path); });
}

}  // namespace cuweld

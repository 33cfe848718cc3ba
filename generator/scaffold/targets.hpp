#pragma once

#include <optional>
#include <string>

#include "build/model.hpp"
#include "scaffold/kind_facts.hpp"

// Finds the CMake target that a new source belongs in.
namespace cuweld {

/// A project that sources are added to.
struct EditedProject {
  /// The plan gets to rely on the manifest.
  explicit EditedProject(Plan& plan);

  Manifest manifest;
  KindFacts kind;
  SourceTree tree;
  /// Its CMake files alone.
  Build build;
};

/// A target by its name. Where its definition cannot be edited, the user is told what to add.
struct ChosenTarget {
  std::string name = {};
  const BuildTarget* definition = nullptr;

  [[nodiscard]] bool is_program() const {
    return definition != nullptr && definition->type == BuildTarget::Type::program;
  }
};

/// `wanted` may be empty. These throw if there is no such target, or no obvious one.
ChosenTarget choose_kernel_target(const EditedProject& project, const std::string& wanted);
ChosenTarget choose_module_target(const EditedProject& project, const std::string& wanted);

/// The target for a kernel's Fortran module, or nothing if no Fortran would call the kernel.
std::optional<ChosenTarget> fortran_target_for(const EditedProject& project,
                                               const ChosenTarget& for_kernel);

/// The first target, other than a test, that compiles this file. Empty if there is none.
std::string target_with_source(const EditedProject& project, const std::string& path);

/// Its first source in the project, of this kind if one is given. Null if it has none.
const BuildSource* first_source(const BuildTarget* target, std::optional<FileKind> kind = {});

/// Whether the file that makes the target calls cuweld_use_cuda on it with PRIVATE.
bool keeps_cuda_private(const ChosenTarget& target);

/// The target and the targets that link it, but for tests and benchmarks.
std::vector<const BuildTarget*> users_of(const Build& build, const BuildTarget& target);

/// Whether the target, or a library that it links, compiles this file.
bool is_built_into(const Build& build, const BuildTarget& target, const std::string& path);

}  // namespace cuweld

#pragma once

#include <string>

#include "build/model.hpp"
#include "scaffold/kind_facts.hpp"
#include "scaffold/manifest.hpp"

namespace cuweld {

/// The project that a kernel is added to.
struct KernelProject {
  /// The plan gets to rely on the manifest.
  explicit KernelProject(Plan& plan);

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
};

/// Where the parts of one kernel go. Paths are the project's.
struct KernelSite {
  ChosenTarget target = {};
  /// Nothing if the kernel gets no Fortran interface.
  std::optional<ChosenTarget> fortran_target = {};
  bool is_cxx = false;
  /// The function that launches the kernel.
  std::string wrapper = {};
  std::string source = {};
  std::string header = {};
  /// The header as an #include names it.
  std::string include = {};
  /// The CMakeLists.txt that lists the tests, or null.
  const SourceFile* tests = nullptr;
  /// The name of the test's source, which lies beside that file.
  std::string test_name = {};
};

/// `wanted_target` may be empty. Throws if there is no such target, or no obvious one.
KernelSite choose_site(const KernelProject& project, const std::string& kernel,
                       const std::string& wanted_target, bool starts_tests);

/// Whether the file has add_test or cuweld_add_test.
bool adds_tests(const SourceFile& lists);

}  // namespace cuweld

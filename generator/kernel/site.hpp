#pragma once

#include <string>

#include "kernel/existing_kernel.hpp"
#include "kernel/languages.hpp"
#include "scaffold/targets.hpp"

namespace cuweld {

/// The targets that get a kernel, and the languages that call it.
struct KernelTargets {
  ChosenTarget target = {};
  /// Nothing if the kernel gets no Fortran module.
  std::optional<ChosenTarget> fortran = {};
  Callers callers = {};
  /// The sources of the target and of those that link it.
  std::vector<const SourceFile*> sources = {};

  [[nodiscard]] bool has_fixed_form_sources() const;
};

/// `wanted` may be empty, and `existing` null. Throws if there is no such target, or no obvious
/// one.
KernelTargets choose_targets(const EditedProject& project, const std::string& wanted,
                             const ExistingKernel* existing);

/// Where the parts of one kernel go. Paths are the project's.
struct KernelSite {
  bool is_cxx = false;
  /// The namespace of the wrapper, if it has one.
  std::string cxx_namespace = {};
  /// The function that launches the kernel.
  std::string wrapper = {};
  std::string source = {};
  std::string header = {};
  /// The header as an #include names it.
  std::string include = {};
  /// The CMakeLists.txt that lists the tests, or null.
  const SourceFile* tests = nullptr;
  /// The ending of the test's source, which lies beside that file: c, cpp or f90.
  std::string test_language = {};

  /// A path in the folder of the kernel's source.
  [[nodiscard]] std::string beside_source(const std::string& name) const {
    return fs::path(source).replace_filename(name).generic_string();
  }
};

/// `fits_c` says whether C could declare the kernel's parameters.
KernelSite choose_site(const EditedProject& project, const KernelTargets& targets,
                       const std::string& kernel, const ExistingKernel* existing, bool fits_c,
                       bool starts_tests);

/// How a file of the project names one of its headers in an #include.
std::string include_path(const KindFacts& kind, const std::string& from, const std::string& header);

/// Whether the file has add_test, or one of cuweld's commands for tests.
bool adds_tests(const SourceFile& lists);

}  // namespace cuweld

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/new_kernel.hpp"
#include "scaffold/project_edits.hpp"

namespace cuweld {

/// Adds kernels to a Python project: bindings, stubs, functions, operators and tests.
class PythonPackage {
 public:
  /// Brings the code that all bindings share up to date, unless the user has edited it.
  PythonPackage(const EditedProject& project, Plan& plan, ProjectEdits& edits);

  /// False where the project is left with the Call class of release 0.1. A kernel then gets a
  /// binding of that release's form, and no operator.
  [[nodiscard]] bool has_operators() const { return has_operators_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// The files of templates/kernel that add() and add_gradient() need. Throws if this package
  /// cannot take the kernel.
  [[nodiscard]] std::vector<std::string> parts_for(const NewKernel& kernel) const;
  void add(const NewKernel& kernel, const FileSet& parts);
  /// `parts` are those of the forward kernel. Throws unless ops.py has its operator.
  void add_gradient(const NewKernel& forward, const FileSet& parts);

 private:
  [[nodiscard]] std::optional<std::string> bytes_of(const std::string& path);
  [[nodiscard]] std::string text_of(const std::string& path);
  void append(const std::string& path, const std::string& lines);
  void add_shared_parts();

  const EditedProject& project_;
  Plan& plan_;
  ProjectEdits& edits_;
  /// The package's folder, with a slash at its end.
  std::string folder_;
  bool has_operators_ = false;
  std::vector<std::string> notes_;
};

}  // namespace cuweld

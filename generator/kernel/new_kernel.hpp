#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/body.hpp"
#include "kernel/existing_launch.hpp"
#include "kernel/launch.hpp"
#include "kernel/site.hpp"

namespace cuweld {

/// The arguments of `add kernel`. Those that were not given are empty.
struct KernelRequest {
  KernelDeclaration declaration;
  std::string over = {};
  std::string body = {};
  std::string reduction = {};
  std::string block = {};
  std::string target = {};
  std::string backward_body = {};
  bool wraps = false;
  /// The kernel gets a test even if the project has none.
  bool starts_tests = false;
  /// It gets a backward kernel.
  bool has_gradient = false;
  /// It is such a kernel.
  bool is_backward = false;
};

/// All that is decided about a kernel before any of its files is written.
struct NewKernel {
  /// Throws if the request cannot be met in this project.
  NewKernel(const EditedProject& edited, const KernelRequest& request);

  /// For a parameter of one version. The template's own parameter is no type that can be found.
  [[nodiscard]] const ValueType& type_of(const KernelParameter& parameter) const {
    return types.find(parameter.parts().base);
  }
  /// What the wrapper's header must include.
  [[nodiscard]] Includes header_includes() const;
  /// The headers of what the body names.
  [[nodiscard]] Includes body_includes() const;

  const EditedProject& project;
  const KernelDeclaration& declaration;
  std::optional<ExistingKernel> existing;
  KernelTargets targets;
  /// It remembers what it has looked up.
  mutable TypeFinder types;
  KernelSite site;
  KernelLaunch launch;
  KernelBody body;
  int per_thread = 1;
  bool is_backward = false;
  /// As it was typed. Empty if the kernel has no gradient, or its body is left to write.
  std::string backward_body;
  /// Whether it works on 16-bit floats as Wide<T>.
  bool has_wide_type = false;
  /// For a kernel that exists already.
  Grid grid;
};

}  // namespace cuweld

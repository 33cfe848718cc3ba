#pragma once

#include <string>
#include <vector>

#include "kernel/declaration.hpp"
#include "kernel/types.hpp"

namespace cuweld {

/// The elements that a kernel works on: every combination of its indices.
struct KernelLaunch {
  enum class Origin {
    /// From the parameters' names. There may be no bound at all, and then one thread runs.
    guessed,
    shape,
    stated,
  };

  Origin origin = Origin::guessed;
  /// The array whose shape it has, if it has one's.
  std::string array = {};
  /// The last is contiguous. A guessed launch has one index for all its bounds.
  std::vector<std::string> indices = {};
  Shape bounds = {};
  /// "sum", "min" or "max", and the parameter that gets the result. Empty for other kernels.
  std::string reduction = {};
  std::string result = {};
  /// The integer parameters that shapes and bounds name.
  std::vector<std::string> extents = {};
};

/// `over` and `reduction` are the flags' values, and may be empty. Refuses shapes that give no
/// launch, with the reason.
KernelLaunch choose_launch(const KernelDeclaration& kernel, const std::string& over,
                           const std::string& reduction, TypeFinder& types);

/// The 64-bit type of an index below this extent, and of a parameter that is an extent. It is
/// signed unless the user has chosen size_t, so that neither a comparison nor a negation surprises.
std::string wide_type_for(const Extent& extent, const KernelDeclaration& kernel, TypeFinder& types);

/// How many elements each thread does, so that memory stays busy.
int elements_per_thread(const KernelDeclaration& kernel, const KernelLaunch& launch, bool has_loop,
                        TypeFinder& types);

/// For the user, as whole lines.
std::string describe_launch(const KernelDeclaration& kernel, const KernelLaunch& launch,
                            int per_thread);

}  // namespace cuweld

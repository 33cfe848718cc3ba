#pragma once

#include <string>
#include <vector>

#include "kernel/declaration.hpp"
#include "source/source_tree.hpp"

namespace cuweld {

/// A kernel that the project has already, for --wrap.
struct ExistingKernel {
  /// The .cu file that compiles it. The wrapper goes at its end.
  const SourceFile* source = nullptr;
  /// The file with its definition, which may be a header of that one.
  const SourceFile* file = nullptr;
  const Function* function = nullptr;
  /// Outermost first, without unnamed ones.
  std::vector<std::string> namespaces = {};
  /// Whether another function in the same namespace can have its name and leave it within reach.
  bool can_be_overloaded = true;
  /// From its opening brace to its closing one.
  std::string_view body = {};
  /// The number in its __launch_bounds__, or 0.
  int most_threads = 0;
};

/// Throws if there is no such kernel, or if its parameters are not the declared ones. Where several
/// files define it, one of `preferred` is meant.
ExistingKernel find_existing_kernel(const SourceTree& tree, const KernelDeclaration& kernel,
                                    const std::vector<const SourceFile*>& preferred);

/// The declared parameters that the kernel gets, which are all but a stream.
std::vector<KernelParameter> without_stream(std::vector<KernelParameter> parameters);

}  // namespace cuweld

#pragma once

#include <string>
#include <vector>

#include "kernel/existing_kernel.hpp"
#include "kernel/launch.hpp"

// The grid for a kernel that exists already. It has to suit the way that kernel finds its index.
namespace cuweld {

struct GridAxis {
  enum class Use {
    /// As in blockIdx.x * blockDim.x + threadIdx.x.
    thread_for_each,
    /// As in row = blockIdx.x.
    block_for_each,
    /// The kernel never reads blockIdx here.
    one_block,
  };

  /// x, y or z.
  char name = 'x';
  Use use = Use::thread_for_each;
  /// Their product is what the axis covers.
  Shape bounds = {};
  /// The block's size, as C++: a number, or a constant of the kernel's file.
  std::string threads = {};
  /// Whether the kernel steps by gridDim, so that a smaller grid will do.
  bool has_stride = false;
};

/// x comes first. Throws if the kernel needs what a declaration cannot say.
std::vector<GridAxis> choose_grid(const ExistingKernel& existing, const KernelDeclaration& kernel,
                                  const KernelLaunch& launch);

/// For the user, as whole lines.
std::string describe_grid(const std::vector<GridAxis>& grid, const ExistingKernel& existing,
                          const KernelLaunch& launch);

}  // namespace cuweld

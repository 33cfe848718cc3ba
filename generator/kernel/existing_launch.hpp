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
    /// As in blockIdx.x * TILE + threadIdx.x, where a block may have fewer threads than that.
    tile_for_each_block,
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
  /// These are C++: a number, or a constant of the kernel's file.
  std::string threads = {};
  std::string tile = {};
  /// Whether the kernel steps by gridDim, so that a smaller grid will do.
  bool has_stride = false;
};

struct Grid {
  /// x comes first.
  std::vector<GridAxis> axes;
  /// Whether the size of a block matters to the kernel, and nothing stated it.
  bool has_guessed_block = false;
  /// Whether an axis has its bounds by custom, and not from a test in the kernel.
  bool has_guessed_bounds = false;
};

/// `block` is the value of --block, and may be empty. Throws if the kernel needs what cannot be
/// told.
Grid choose_grid(const SourceTree& tree, const ExistingKernel& existing,
                 const KernelDeclaration& kernel, const KernelLaunch& launch,
                 const std::string& block);

/// For the user, as whole lines.
std::string describe_grid(const Grid& grid, const KernelLaunch& launch);

}  // namespace cuweld

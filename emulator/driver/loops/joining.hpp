#pragma once

#include "driver/loops/syntax.hpp"

namespace cuweld::driver::loops {

/// Whether the expression is blockIdx.x * blockDim.x + threadIdx.x, in any order.
bool is_column_in_grid(const Tokens& tokens, const Expression& expression);

/// Whether the kernel cannot tell one block from two that lie side by side. It has no shared
/// memory, and needs blockIdx.x and threadIdx.x only for its column in the grid. Its blocks can
/// then be joined into long rows, for which the vectoriser and the cache do better.
bool can_join_blocks(const Tokens& tokens, const Kernel& kernel);

}  // namespace cuweld::driver::loops

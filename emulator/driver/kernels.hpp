#pragma once

#include "driver/preprocessed.hpp"
#include "source/declarations.hpp"

namespace cuweld::driver {

/// Makes a kernel, whose body starts at `open`, a host function that runs the grid:
///
///     void scale(float* x) {
///       struct cuweld_kernel {
///         static void scale(const uint3& blockIdx, const dim3& blockDim,
///                           Parameter<decltype(x)> x) { BODY }
///         static constexpr auto body() { return &scale; }
///       };
///       launch<cuweld_kernel>("scale", max_threads(), x);
///     }
///
/// The inner function has the kernel's name for the sake of backtraces and __func__. A debugger
/// could find its first two parameters optimised out, so they have no names where one may be used.
void rewrite_kernel(Preprocessed& file, const Declaration& kernel, Index open, bool is_debugged);

/// Turns k<<<grid, block>>>(x) into (Launch(grid, block), k(x)). The compiler then sees to
/// templates, overloads and default arguments as in any call.
void rewrite_launch(Preprocessed& file, const LaunchSyntax& launch);

}  // namespace cuweld::driver

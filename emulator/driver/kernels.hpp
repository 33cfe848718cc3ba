#pragma once

#include <map>

#include "driver/loops/copies.hpp"
#include "driver/preprocessed.hpp"
#include "driver/rewrite.hpp"
#include "source/declarations.hpp"
#include "source/launch_syntax.hpp"

namespace cuweld::driver {

/// What stands in a kernel's __launch_bounds__, which may be on its prototype alone.
class LaunchBounds {
 public:
  explicit LaunchBounds(const Tokens& tokens) : tokens_(tokens) {}

  void note(const Declaration& prototype);
  /// Empty if it has none.
  [[nodiscard]] std::string of(const Declaration& kernel) const;

 private:
  [[nodiscard]] std::string written_on(const Declaration& function) const;
  [[nodiscard]] std::string signature_of(const Declaration& function) const;

  const Tokens& tokens_;
  std::map<std::string, std::string> by_signature_;
};

/// Makes a kernel, whose body starts at `open`, a host function that runs the grid:
///
///     template <typename T> void scale(T* x) {
///       struct cuweld_head {
///         using cuweld_parameters = Parameters<decltype(x)>;
///         static const void* cuweld_function() { return &scale<T>; }
///         // Likewise its name and its launch bounds.
///       };
///       struct cuweld_kernel : cuweld_head {
///         static void scale(const uint3& blockIdx, const dim3& blockDim,
///                           Parameter<decltype(x)> x) { BODY }
///         static constexpr auto cuweld_body() { return &scale; }
///         // Its copy that runs in loops, if it has one.
///       };
///       (void)&AtStart<cuweld_kernel>::described;
///       (void)&AtStart<cuweld_kernel>::registered;
///       Parameters<decltype(x)>::launch(KernelOf<cuweld_kernel>::kernel, x);
///     }
///
/// The inner function has the kernel's name for the sake of backtraces and __func__. A debugger
/// could find its first two parameters optimised out, so they have no names where one may be used.
/// The host's side gets no BODY, so that it can never run in place of the device's.
void rewrite_kernel(Preprocessed& file, const Declaration& kernel, Index open,
                    const std::string& bounds, const RewriteOptions& options,
                    loops::Copies& copies);

/// Turns k<<<grid, block>>>(x) into (Launch(grid, block), k(x)). The compiler then sees to
/// templates, overloads and default arguments as in any call.
void rewrite_launch(Preprocessed& file, const LaunchSyntax& launch);

}  // namespace cuweld::driver

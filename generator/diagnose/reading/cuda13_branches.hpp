#pragma once

#include <array>
#include <string_view>

#include "diagnose/reading/if_nesting.hpp"

// Which branches of an #if are compiled with CUDA 13. Old code often tests the toolkit's version or
// the GPU's, and only the branches that pass those tests need repairs.
namespace cuweld {

/// Whether a line is compiled, for each of the times that a file may be preprocessed.
struct Compiled {
  enum Pass { host_compiler, nvcc_for_host, oldest_gpu, newest_gpu, pass_count };

  std::array<Presence, pass_count> in = {Presence::always, Presence::always, Presence::always,
                                         Presence::always};

  [[nodiscard]] bool for_gpu() const {
    return in[oldest_gpu] != Presence::never || in[newest_gpu] != Presence::never;
  }
  [[nodiscard]] bool by_nvcc() const { return for_gpu() || in[nvcc_for_host] != Presence::never; }
  [[nodiscard]] bool at_all() const { return by_nvcc() || in[host_compiler] != Presence::never; }
  [[nodiscard]] bool surely_for_gpu() const {
    return in[oldest_gpu] == Presence::always && in[newest_gpu] == Presence::always;
  }
};

/// Follows the directives of one file.
class Cuda13Branches {
 public:
  void follow(const Token& directive);
  [[nodiscard]] Compiled now() const;

 private:
  std::array<IfNesting, Compiled::pass_count> passes_;
  /// The macro that the last directive tested, if that was an #ifndef.
  std::string_view guard_;
};

}  // namespace cuweld

#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "cufft.h"

namespace cuweld::emulator::cufft {

/// Planes, rows and columns. A transform of fewer dimensions has 1 for the first of them.
using Sizes = std::array<std::size_t, 3>;

/// Where the elements of the input or of the output lie. Each step counts elements.
struct Layout {
  Sizes steps;
  std::size_t batch_step;
};

enum class Side { input, output };

/// What a plan computes.
struct Problem {
  cufftType type;
  Sizes sizes;
  std::size_t batches;
  /// They are empty for the basic layout, which depends on whether a call is in place.
  std::optional<Layout> input_layout;
  std::optional<Layout> output_layout;

  [[nodiscard]] bool is_double() const;
  [[nodiscard]] bool is_real(Side side) const;
  /// The spectrum of real data is symmetric, so only half of its columns are kept.
  [[nodiscard]] Sizes spectrum_sizes() const;
  [[nodiscard]] Sizes sizes_of(Side side) const;
  [[nodiscard]] Layout layout_of(Side side, bool is_in_place) const;
};

/// One side's arguments of cufftPlanMany. `Int` is int or long long.
template <typename Int>
struct Embedding {
  const Int* sizes = nullptr;
  Int stride = 1;
  Int distance = 0;
};

/// A problem, or why the arguments do not describe one.
struct Request {
  cufftResult status;
  Problem problem = {};
};

template <typename Int>
Request read_request(int rank, const Int* sizes, Embedding<Int> input, Embedding<Int> output,
                     cufftType type, Int batches);

}  // namespace cuweld::emulator::cufft

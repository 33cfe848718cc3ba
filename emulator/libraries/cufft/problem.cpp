#include "libraries/cufft/problem.hpp"

#include <algorithm>

namespace cuweld::emulator::cufft {
namespace {

bool is_known(cufftType type) {
  constexpr std::array types = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
  return std::find(types.begin(), types.end(), type) != types.end();
}

template <typename Int>
Sizes in_three_dimensions(int rank, const Int* given) {
  Sizes sizes = {1, 1, 1};
  std::copy_n(given, rank, sizes.end() - rank);
  return sizes;
}

Sizes steps_within(const Sizes& whole, std::size_t stride) {
  return {whole[1] * whole[2] * stride, whole[2] * stride, stride};
}

/// The embedding's outermost size does not matter. As on a GPU, the others may be too small for the
/// data, whose rows then overlap.
template <typename Int>
std::optional<Layout> read_layout(int rank, const Embedding<Int>& embedding) {
  if (embedding.sizes == nullptr || embedding.stride < 1 || embedding.distance < 1) {
    return std::nullopt;
  }
  return Layout{steps_within(in_three_dimensions(rank, embedding.sizes), embedding.stride),
                static_cast<std::size_t>(embedding.distance)};
}

}  // namespace

bool Problem::is_double() const {
  return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D;
}

bool Problem::is_real(Side side) const {
  if (side == Side::input) {
    return type == CUFFT_R2C || type == CUFFT_D2Z;
  }
  return type == CUFFT_C2R || type == CUFFT_Z2D;
}

Sizes Problem::spectrum_sizes() const {
  const bool is_halved = is_real(Side::input) || is_real(Side::output);
  return {sizes[0], sizes[1], is_halved ? sizes[2] / 2 + 1 : sizes[2]};
}

Sizes Problem::sizes_of(Side side) const { return is_real(side) ? sizes : spectrum_sizes(); }

Layout Problem::layout_of(Side side, bool is_in_place) const {
  if (const auto& given = side == Side::input ? input_layout : output_layout) {
    return *given;
  }
  Sizes whole = sizes_of(side);
  // In place, each real row is padded to the length of the complex row that replaces it.
  if (is_in_place && is_real(side)) {
    whole[2] = 2 * spectrum_sizes()[2];
  }
  return {steps_within(whole, 1), whole[0] * whole[1] * whole[2]};
}

template <typename Int>
Request read_request(int rank, const Int* sizes, Embedding<Int> input, Embedding<Int> output,
                     cufftType type, Int batches) {
  if (rank < 1 || rank > 3 || sizes == nullptr) {
    return {CUFFT_INVALID_VALUE};
  }
  if (*std::min_element(sizes, sizes + rank) < 1 || batches < 1) {
    return {CUFFT_INVALID_SIZE};
  }
  if (!is_known(type)) {
    return {CUFFT_INVALID_TYPE};
  }
  Problem problem{
      type, in_three_dimensions(rank, sizes), static_cast<std::size_t>(batches), {}, {}};
  if (input.sizes != nullptr || output.sizes != nullptr) {
    problem.input_layout = read_layout(rank, input);
    problem.output_layout = read_layout(rank, output);
    if (!problem.input_layout || !problem.output_layout) {
      return {CUFFT_INVALID_VALUE};
    }
  }
  return {CUFFT_SUCCESS, problem};
}

template Request read_request(int, const int*, Embedding<int>, Embedding<int>, cufftType, int);
template Request read_request(int, const long long*, Embedding<long long>, Embedding<long long>,
                              cufftType, long long);

}  // namespace cuweld::emulator::cufft

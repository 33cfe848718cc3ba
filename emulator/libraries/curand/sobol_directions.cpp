#include "libraries/curand/sobol_directions.hpp"

#include <bit>

namespace cuweld::emulator::curand_host {
namespace {

/// A primitive polynomial, with a bit for each coefficient, and as many direction numbers as its
/// degree. It gives the other numbers by a recurrence.
struct Dimension {
  unsigned polynomial;
  std::array<unsigned char, 8> first_numbers;
};

/// From the second dimension on, as S. Joe and F. Y. Kuo chose them by their criterion 6.
constexpr std::array<Dimension, emulated_sobol_dimensions - 1> dimensions = {{
    {3, {1}},
    {7, {1, 3}},
    {11, {1, 3, 1}},
    {13, {1, 1, 1}},
    {19, {1, 1, 3, 3}},
    {25, {1, 3, 5, 13}},
    {37, {1, 1, 5, 5, 17}},
    {41, {1, 1, 5, 5, 5}},
    {47, {1, 1, 7, 11, 19}},
    {55, {1, 1, 5, 1, 1}},
    {59, {1, 1, 1, 3, 11}},
    {61, {1, 3, 5, 5, 31}},
    {67, {1, 3, 3, 9, 7, 49}},
    {91, {1, 1, 1, 15, 21, 21}},
    {97, {1, 3, 1, 13, 27, 49}},
    {103, {1, 1, 1, 15, 7, 5}},
    {109, {1, 3, 1, 15, 13, 25}},
    {115, {1, 1, 5, 5, 19, 61}},
    {131, {1, 3, 7, 11, 23, 15, 103}},
    {137, {1, 3, 7, 13, 13, 15, 69}},
    {143, {1, 1, 3, 13, 7, 35, 63}},
    {145, {1, 3, 5, 9, 1, 25, 53}},
    {157, {1, 3, 1, 13, 9, 35, 107}},
    {167, {1, 3, 1, 5, 27, 61, 31}},
    {171, {1, 1, 5, 11, 19, 41, 61}},
    {185, {1, 3, 5, 3, 3, 13, 69}},
    {191, {1, 1, 7, 13, 1, 19, 1}},
    {193, {1, 3, 7, 5, 13, 19, 59}},
    {203, {1, 1, 3, 9, 25, 29, 41}},
    {211, {1, 3, 5, 13, 23, 1, 55}},
    {213, {1, 3, 7, 3, 13, 59, 17}},
    {229, {1, 3, 1, 3, 5, 53, 69}},
    {239, {1, 1, 5, 5, 23, 33, 13}},
    {241, {1, 1, 7, 7, 1, 61, 123}},
    {247, {1, 1, 7, 9, 13, 61, 49}},
    {253, {1, 3, 3, 5, 3, 55, 33}},
    {285, {1, 3, 1, 15, 31, 13, 49, 245}},
    {299, {1, 3, 5, 15, 31, 59, 63, 97}},
    {301, {1, 3, 1, 11, 11, 11, 77, 249}},
    {333, {1, 3, 1, 11, 27, 43, 71, 9}},
    {351, {1, 1, 7, 15, 21, 11, 81, 45}},
    {355, {1, 3, 7, 3, 25, 31, 65, 79}},
    {357, {1, 3, 1, 1, 19, 11, 3, 205}},
    {361, {1, 1, 5, 9, 19, 21, 29, 157}},
    {369, {1, 3, 7, 11, 1, 33, 89, 185}},
    {391, {1, 3, 3, 3, 15, 9, 79, 71}},
    {397, {1, 3, 7, 11, 15, 39, 119, 27}},
    {425, {1, 1, 3, 1, 11, 31, 97, 225}},
    {451, {1, 1, 1, 3, 23, 43, 57, 177}},
    {463, {1, 3, 7, 7, 17, 17, 37, 71}},
    {487, {1, 3, 1, 5, 27, 63, 123, 213}},
    {501, {1, 1, 3, 5, 11, 43, 53, 133}},
}};

}  // namespace

template <typename Bits>
DirectionVectors<Bits> sobol_directions(unsigned dimension) {
  DirectionVectors<Bits> vectors{};
  const std::size_t top = vectors.size() - 1;
  if (dimension == 0) {
    for (std::size_t at = 0; at <= top; ++at) {
      vectors[at] = Bits{1} << (top - at);
    }
    return vectors;
  }
  const auto& [polynomial, first_numbers] = dimensions.at(dimension - 1);
  const std::size_t degree = std::bit_width(polynomial) - 1;
  for (std::size_t at = 0; at < degree; ++at) {
    vectors[at] = Bits{first_numbers[at]} << (top - at);
  }
  for (std::size_t at = degree; at <= top; ++at) {
    vectors[at] = vectors[at - degree] >> degree;
    for (std::size_t back = 1; back <= degree; ++back) {
      if ((polynomial >> (degree - back) & 1) != 0) {
        vectors[at] ^= vectors[at - back];
      }
    }
  }
  return vectors;
}

template DirectionVectors<unsigned> sobol_directions(unsigned);
template DirectionVectors<unsigned long long> sobol_directions(unsigned);

}  // namespace cuweld::emulator::curand_host

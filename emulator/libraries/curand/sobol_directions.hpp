#pragma once

#include <array>
#include <cstddef>

namespace cuweld::emulator::curand_host {

/// NVIDIA's library has this many dimensions, from a table that cannot be computed.
constexpr unsigned all_sobol_dimensions = 20000;
/// The emulator has those whose polynomials are of degree 8 or less.
constexpr unsigned emulated_sobol_dimensions = 53;

template <typename Bits>
using DirectionVectors = std::array<Bits, 8 * sizeof(Bits)>;

/// `Bits` has 32 or 64 bits, and `dimension` counts from 0.
template <typename Bits>
DirectionVectors<Bits> sobol_directions(unsigned dimension);

}  // namespace cuweld::emulator::curand_host

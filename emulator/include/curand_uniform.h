// Uniform numbers above 0 and up to 1. Part of the cuweld emulator.
//
// Every product that is followed by a sum here is exact, so it does not matter that nvcc fuses the
// two and the host's compiler may not.
#pragma once

#include "curand_mrg32k3a.h"
#include "curand_philox4x32_x.h"
#include "cuweld/curand_sobol.h"
#include "cuweld/curand_xorwow.h"

#define CURAND_2POW32_INV (1 / 4294967296.0f)
#define CURAND_2POW32_INV_DOUBLE (1 / 4294967296.0)
#define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.0)

// Programs that call curand_Philox4x32_10 themselves convert its words with these.

inline float _curand_uniform(unsigned bits) {
  return (static_cast<float>(bits) + 0.5f) * CURAND_2POW32_INV;
}
inline float _curand_uniform(unsigned long long bits) {
  return _curand_uniform(static_cast<unsigned>(bits >> 32));
}
inline float4 _curand_uniform4(uint4 bits) {
  return {_curand_uniform(bits.x), _curand_uniform(bits.y), _curand_uniform(bits.z),
          _curand_uniform(bits.w)};
}
inline double _curand_uniform_double(unsigned bits) {
  return (bits + 1.0) * CURAND_2POW32_INV_DOUBLE;
}
inline double _curand_uniform_double(unsigned long long bits) {
  return (static_cast<double>(bits >> 11) + 0.5) * CURAND_2POW53_INV_DOUBLE;
}
// The two words overlap, to make 53 bits.
inline double _curand_uniform_double_hq(unsigned low, unsigned high) {
  const unsigned long long bits = low ^ static_cast<unsigned long long>(high) << 21;
  return _curand_uniform_double(bits << 11);
}

namespace cuweld {
namespace emulator {

template <typename State>
double uniform_from_two_words(State* state) {
  const unsigned low = curand(state);
  return _curand_uniform_double_hq(low, curand(state));
}

}  // namespace emulator
}  // namespace cuweld

inline double curand_uniform_double(curandStateXORWOW* state) {
  return cuweld::emulator::uniform_from_two_words(state);
}
inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return _curand_uniform_double(curand(state));
}
inline double curand_uniform_double(curandStateMRG32k3a* state) {
  return cuweld::emulator::step_mrg(state) * (1.0 / cuweld::emulator::FirstMrg::modulus);
}
template <typename Bits>
double curand_uniform_double(cuweld::emulator::SobolState<Bits>* state) {
  return _curand_uniform_double(curand(state));
}

template <typename State>
float curand_uniform(State* state) {
  return _curand_uniform(curand(state));
}
inline float curand_uniform(curandStateMRG32k3a* state) {
  return static_cast<float>(curand_uniform_double(state));
}

inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return _curand_uniform4(curand4(state));
}
inline double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  const uint4 bits = curand4(state);
  return {_curand_uniform_double_hq(bits.x, bits.y), _curand_uniform_double_hq(bits.z, bits.w)};
}
inline double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_uniform2_double(state);
  const double2 second = curand_uniform2_double(state);
  return {first.x, first.y, second.x, second.y};
}

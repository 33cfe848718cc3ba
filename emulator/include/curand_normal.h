// Normal numbers. Pseudorandom generators make them in pairs, by Box and Muller's method, and
// quasirandom ones invert the distribution. Part of the cuweld emulator.
#pragma once

#include <math.h>

#include "curand_uniform.h"

namespace cuweld {
namespace emulator {

constexpr double full_turn = 6.283185307179586;

inline float2 box_muller(float uniform, float angle) {
  const float radius = sqrtf(-2 * logf(uniform));
  return {sinf(angle) * radius, cosf(angle) * radius};
}
inline double2 box_muller(double uniform, double angle) {
  const double radius = sqrt(-2 * log(uniform));
  return {sin(angle) * radius, cos(angle) * radius};
}

// A state keeps the second of a pair for the next call, with a flag that says what kind it is.
enum Spare { no_spare, normal_spare, log_normal_spare };

template <typename Real, typename MakePair>
Real one_of_pair(int& flag, Real& spare, Spare kind, MakePair make_pair) {
  if (flag == kind) {
    flag = no_spare;
    return spare;
  }
  const auto pair = make_pair();
  flag = kind;
  spare = pair.y;
  return pair.x;
}

// The x below which the standard normal distribution has `probability` (runtime/curand_device.cpp).
double normal_quantile(double probability) noexcept;

// The upper half is mirrored, since probabilities are finer near 0 than near 1.
template <typename Real>
Real inverted_normal(unsigned long long point, int width) {
  const unsigned long long end = 1ull << width;
  const bool is_upper = point > end / 2;
  const Real steps = static_cast<Real>(is_upper ? end - 1 - point : point) + Real(0.5);
  const double lower = normal_quantile(steps / static_cast<Real>(end));
  return static_cast<Real>(is_upper ? -lower : lower);
}

}  // namespace emulator
}  // namespace cuweld

inline float2 _curand_box_muller(unsigned first, unsigned second) {
  // nvcc fuses the product and the sum. A double holds both, so this too rounds only once.
  const float step = static_cast<float>(cuweld::emulator::full_turn) * CURAND_2POW32_INV;
  const double angle = (static_cast<float>(second) + 0.5) * step;
  return cuweld::emulator::box_muller(_curand_uniform(first), static_cast<float>(angle));
}

template <typename State>
float2 curand_normal2(State* state) {
  const unsigned first = curand(state);
  return _curand_box_muller(first, curand(state));
}
inline float2 curand_normal2(curandStateMRG32k3a* state) {
  const float first = curand_uniform(state);
  const float angle = curand_uniform(state) * static_cast<float>(cuweld::emulator::full_turn);
  return cuweld::emulator::box_muller(first, angle);
}

template <typename State>
double2 curand_normal2_double(State* state) {
  const double first = curand_uniform_double(state);
  const double angle = curand_uniform_double(state) * cuweld::emulator::full_turn;
  return cuweld::emulator::box_muller(first, angle);
}
inline double2 curand_normal2_double(curandStatePhilox4_32_10* state) {
  const double2 uniform = curand_uniform2_double(state);
  return cuweld::emulator::box_muller(uniform.x, uniform.y * cuweld::emulator::full_turn);
}

inline float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const float2 first = curand_normal2(state);
  const float2 second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}
inline double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_normal2_double(state);
  const double2 second = curand_normal2_double(state);
  return {first.x, first.y, second.x, second.y};
}

template <typename State>
auto curand_normal(State* state) -> decltype(State::boxmuller_extra) {
  return cuweld::emulator::one_of_pair(state->boxmuller_flag, state->boxmuller_extra,
                                       cuweld::emulator::normal_spare,
                                       [=] { return curand_normal2(state); });
}
template <typename State>
auto curand_normal_double(State* state) -> decltype(State::boxmuller_extra_double) {
  return cuweld::emulator::one_of_pair(state->boxmuller_flag_double, state->boxmuller_extra_double,
                                       cuweld::emulator::normal_spare,
                                       [=] { return curand_normal2_double(state); });
}

template <typename Bits>
float curand_normal(cuweld::emulator::SobolState<Bits>* state) {
  return cuweld::emulator::inverted_normal<float>(curand(state) >> (state->width - 32), 32);
}
inline double curand_normal_double(cuweld::emulator::SobolState<unsigned>* state) {
  return cuweld::emulator::inverted_normal<double>(curand(state), 32);
}
inline double curand_normal_double(cuweld::emulator::SobolState<unsigned long long>* state) {
  return cuweld::emulator::inverted_normal<double>(curand(state) >> 11, 53);
}

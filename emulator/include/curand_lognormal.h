// Log-normal numbers. Part of the cuweld emulator.
#pragma once

#include "curand_normal.h"

namespace cuweld {
namespace emulator {

inline float log_normal(float normal, float mean, float deviation) {
  return expf(fmaf(deviation, normal, mean));
}
inline double log_normal(double normal, double mean, double deviation) {
  return exp(fma(deviation, normal, mean));
}

}  // namespace emulator
}  // namespace cuweld

template <typename State>
float2 curand_log_normal2(State* state, float mean, float deviation) {
  const float2 normal = curand_normal2(state);
  return {cuweld::emulator::log_normal(normal.x, mean, deviation),
          cuweld::emulator::log_normal(normal.y, mean, deviation)};
}
template <typename State>
double2 curand_log_normal2_double(State* state, double mean, double deviation) {
  const double2 normal = curand_normal2_double(state);
  return {cuweld::emulator::log_normal(normal.x, mean, deviation),
          cuweld::emulator::log_normal(normal.y, mean, deviation)};
}

inline float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float deviation) {
  const float2 first = curand_log_normal2(state, mean, deviation);
  const float2 second = curand_log_normal2(state, mean, deviation);
  return {first.x, first.y, second.x, second.y};
}
inline double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean,
                                         double deviation) {
  const double2 first = curand_log_normal2_double(state, mean, deviation);
  const double2 second = curand_log_normal2_double(state, mean, deviation);
  return {first.x, first.y, second.x, second.y};
}

template <typename State>
auto curand_log_normal(State* state, float mean, float deviation)
    -> decltype(State::boxmuller_extra) {
  return cuweld::emulator::one_of_pair(state->boxmuller_flag, state->boxmuller_extra,
                                       cuweld::emulator::log_normal_spare,
                                       [=] { return curand_log_normal2(state, mean, deviation); });
}
template <typename State>
auto curand_log_normal_double(State* state, double mean, double deviation)
    -> decltype(State::boxmuller_extra_double) {
  return cuweld::emulator::one_of_pair(state->boxmuller_flag_double, state->boxmuller_extra_double,
                                       cuweld::emulator::log_normal_spare, [=] {
                                         return curand_log_normal2_double(state, mean, deviation);
                                       });
}

template <typename Bits>
float curand_log_normal(cuweld::emulator::SobolState<Bits>* state, float mean, float deviation) {
  return cuweld::emulator::log_normal(curand_normal(state), mean, deviation);
}
template <typename Bits>
double curand_log_normal_double(cuweld::emulator::SobolState<Bits>* state, double mean,
                                double deviation) {
  return cuweld::emulator::log_normal(curand_normal_double(state), mean, deviation);
}

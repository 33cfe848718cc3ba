#pragma once

#include <array>
#include <memory>
#include <type_traits>

#include "curand_kernel.h"
#include "libraries/curand/poisson_table.hpp"

// What the host API draws from a state of the device API. A distribution is called with a state,
// and returns an array of the `Value`s that come from one draw.
namespace cuweld::emulator::curand_host {

template <typename State>
concept Quasirandom = requires(State state) { state.direction_vectors; };

/// `Word` must be what the state gives: 64 bits from Sobol64, and 32 from the others.
template <typename Word>
struct RawBits {
  using Value = Word;

  template <typename State>
  std::array<Word, 1> operator()(State& state) const {
    return {static_cast<Word>(curand(&state))};
  }
};

template <typename Real>
struct Uniform {
  using Value = Real;

  template <typename State>
  std::array<Real, 1> operator()(State& state) const {
    if constexpr (std::is_same_v<Real, float>) {
      return {curand_uniform(&state)};
    } else if constexpr (std::is_same_v<State, curandStatePhilox4_32_10>) {
      // In a kernel, Philox makes a double from one word.
      return {uniform_from_two_words(&state)};
    } else {
      return {curand_uniform_double(&state)};
    }
  }
};

template <typename Real>
struct Normal {
  using Value = Real;

  template <typename State>
  auto operator()(State& state) const {
    auto values = standard(state);
    for (Real& value : values) {
      value = is_log_normal ? log_normal(value, mean, deviation) : std::fma(deviation, value, mean);
    }
    return values;
  }

  template <typename State>
  static std::array<Real, 2> standard(State& state) {
    if constexpr (std::is_same_v<Real, float>) {
      const float2 pair = curand_normal2(&state);
      return {pair.x, pair.y};
    } else {
      const double2 pair = curand_normal2_double(&state);
      return {pair.x, pair.y};
    }
  }

  template <Quasirandom State>
  static std::array<Real, 1> standard(State& state) {
    if constexpr (std::is_same_v<Real, float>) {
      return {curand_normal(&state)};
    } else {
      return {curand_normal_double(&state)};
    }
  }

  Real mean;
  Real deviation;
  bool is_log_normal;
};

class Poisson {
 public:
  using Value = unsigned;

  explicit Poisson(double mean)
      : table_(std::make_shared<PoissonTable>(mean)), distribution_(table_->distribution()) {}

  template <typename State>
  std::array<unsigned, 1> operator()(State& state) const {
    if (distribution_.length == 0) {
      return {poisson_from_normal(curand_normal(&state), distribution_.mean)};
    }
    return {distribution_.look_up(curand(&state))};
  }

 private:
  std::shared_ptr<const PoissonTable> table_;
  curandDiscreteDistribution_st distribution_;
};

}  // namespace cuweld::emulator::curand_host

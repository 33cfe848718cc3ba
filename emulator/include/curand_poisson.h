// Poisson numbers. The method for each range of the mean is cuRAND's, since it decides both the
// result and how many words are used. Part of the cuweld emulator.
#pragma once

#include "curand_normal.h"

namespace cuweld {
namespace emulator {

// For a large mean, the distribution is nearly normal.
inline unsigned poisson_from_normal(double normal, double mean) {
  return static_cast<unsigned>(sqrt(mean) * normal + mean + 0.5);
}
inline uint4 poisson_from_normal(double4 normal, double mean) {
  return {poisson_from_normal(normal.x, mean), poisson_from_normal(normal.y, mean),
          poisson_from_normal(normal.z, mean), poisson_from_normal(normal.w, mean)};
}

// Knuth's method counts how many uniform factors it takes to cancel e^mean.
template <typename State>
unsigned poisson_by_products(State* state, float mean) {
  unsigned count = 0;
  for (float left = expf(mean) * curand_uniform(state); left > 1; left *= curand_uniform(state)) {
    ++count;
  }
  return count;
}

// A squared logistic curve that is close to the distribution function, and easy to invert.
class PoissonEnvelope {
 public:
  explicit PoissonEnvelope(float mean)
      : mean_(mean),
        slope_(fmaf(1.43248035f, 1 / sqrtf(mean - 0.124009793f), 0.000253610749f)),
        shift_(fmaf(0.210967349f, 1 / sqrtf(mean - 1.97381164f), 0.942017341f)) {}

  float at(float x) const {
    const float root = 1 + expf(fmaf(slope_, mean_ - x, -shift_));
    return 1 / (root * root);
  }
  float inverse(float probability) const {
    return fmaf(-(logf(1 / sqrtf(probability) - 1) + shift_), 1 / slope_, mean_);
  }

 private:
  float mean_, slope_, shift_;
};

// Draws from the envelope, and keeps a count in proportion to its true probability.
template <typename State>
unsigned poisson_by_rejection(State* state, float mean) {
  const PoissonEnvelope envelope(mean);
  while (true) {
    const float count = floorf(envelope.inverse(curand_uniform(state)));
    const float bound = (envelope.at(count + 1) - envelope.at(count)) * 1.3f;
    const float height = curand_uniform(state) * bound;
    if (count < 0 || bound < 1e-20) {
      continue;
    }
    int sign = 0;
    const float log_factorial = static_cast<float>(lgamma_r(count + 1.0, &sign));
    if (height < expf(fmaf(count, logf(mean), -mean) - log_factorial)) {
      return static_cast<unsigned>(count);
    }
  }
}

// Adds up the probabilities until they reach `uniform`. They are worked out as logarithms, because
// e^-mean alone can be too small for a double.
inline unsigned poisson_by_inversion(double uniform, double mean) {
  unsigned count = 0;
  double log_probability = -mean;
  for (double sum = exp(log_probability); sum < uniform; sum += exp(log_probability)) {
    ++count;
    log_probability += log(mean / count);
    // Rounding can leave the whole sum just short of 1.
    if (count > mean && sum + exp(log_probability) == sum) {
      break;
    }
  }
  return count;
}

constexpr double poisson_is_normal_above = 4000;

}  // namespace emulator
}  // namespace cuweld

template <typename State, typename = decltype(State::boxmuller_flag)>
unsigned int curand_poisson(State* state, double lambda) {
  if (lambda < 64) {
    return cuweld::emulator::poisson_by_products(state, static_cast<float>(lambda));
  }
  if (lambda <= cuweld::emulator::poisson_is_normal_above) {
    return cuweld::emulator::poisson_by_rejection(state, static_cast<float>(lambda));
  }
  return cuweld::emulator::poisson_from_normal(curand_normal_double(state), lambda);
}

inline uint4 curand_poisson4(curandStatePhilox4_32_10* state, double lambda) {
  if (lambda > cuweld::emulator::poisson_is_normal_above) {
    return cuweld::emulator::poisson_from_normal(curand_normal4_double(state), lambda);
  }
  return {curand_poisson(state, lambda), curand_poisson(state, lambda),
          curand_poisson(state, lambda), curand_poisson(state, lambda)};
}

// A quasirandom generator must use exactly one point for each number.
template <typename Bits>
unsigned int curand_poisson(cuweld::emulator::SobolState<Bits>* state, double lambda) {
  if (lambda >= 1000) {
    return cuweld::emulator::poisson_from_normal(curand_normal_double(state), lambda);
  }
  const double uniform =
      ldexp(static_cast<double>(curand(state)) + 0.5, -static_cast<int>(state->width));
  return cuweld::emulator::poisson_by_inversion(uniform, lambda);
}

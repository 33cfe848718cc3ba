// Numbers from a distribution that curandCreatePoissonDistribution made. Part of the cuweld
// emulator.
#pragma once

#include "curand.h"
#include "curand_poisson.h"

// Walker's alias method. The range from 0 to 1 is cut into equal columns, one for each value. Each
// holds its own value up to a limit, and another value above that.
struct curandDiscreteDistribution_st {
  struct Column {
    double limit;
    unsigned alias;
  };

  template <typename Bits>
  unsigned look_up(Bits bits) const {
    const double uniform = _curand_uniform_double(bits);
    const unsigned reached = static_cast<unsigned>(uniform * length);
    const unsigned column = reached < length ? reached : length - 1;
    return lowest + (uniform < columns[column].limit ? column : columns[column].alias);
  }

  double mean;
  const Column* columns;
  unsigned length;  // 0 where the mean is large enough for a normal distribution to stand in
  unsigned lowest;  // the value of the first column
};

template <typename State>
unsigned int curand_discrete(State* state, curandDiscreteDistribution_t distribution) {
  if (distribution->length == 0) {
    return cuweld::emulator::poisson_from_normal(curand_normal_double(state), distribution->mean);
  }
  return distribution->look_up(curand(state));
}

inline uint4 curand_discrete4(curandStatePhilox4_32_10* state,
                              curandDiscreteDistribution_t distribution) {
  if (distribution->length == 0) {
    return cuweld::emulator::poisson_from_normal(curand_normal4_double(state), distribution->mean);
  }
  const uint4 bits = curand4(state);
  return {distribution->look_up(bits.x), distribution->look_up(bits.y),
          distribution->look_up(bits.z), distribution->look_up(bits.w)};
}

// cuRAND's default generator: Marsaglia's five words of shifts and exclusive ors, plus a counter.
#pragma once

struct curandStateXORWOW {
  unsigned int d, v[5];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
typedef curandStateXORWOW curandStateXORWOW_t;
typedef curandStateXORWOW curandState_t;
typedef curandStateXORWOW curandState;

namespace cuweld {
namespace emulator {

constexpr unsigned xorwow_counter_step = 362437;
// Subsequences begin 2^67 steps apart.
constexpr unsigned xorwow_subsequence_shift = 67;

inline void step_xorwow(unsigned (&v)[5]) {
  const unsigned oldest = v[0] ^ v[0] >> 2;
  v[0] = v[1];
  v[1] = v[2];
  v[2] = v[3];
  v[3] = v[4];
  v[4] ^= v[4] << 4 ^ oldest ^ oldest << 1;
}

// The state after count * 2^shift steps (runtime/curand_device.cpp). It is passed by value, so that
// --sanitize sees the caller read and write it.
curandStateXORWOW jumped(curandStateXORWOW state, unsigned long long count,
                         unsigned shift) noexcept;

}  // namespace emulator
}  // namespace cuweld

inline unsigned int curand(curandStateXORWOW* state) {
  cuweld::emulator::step_xorwow(state->v);
  state->d += cuweld::emulator::xorwow_counter_step;
  return state->v[4] + state->d;
}

inline void skipahead(unsigned long long count, curandStateXORWOW* state) {
  *state = cuweld::emulator::jumped(*state, count, 0);
}

inline void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  *state = cuweld::emulator::jumped(*state, count, cuweld::emulator::xorwow_subsequence_shift);
}

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStateXORWOW* state) {
  // Each half of the seed is scrambled, and then mixed into the start that Marsaglia published.
  const unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49u) * 1099087573u;
  const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  curandStateXORWOW start = {};
  start.d = 6615241u + low + high;
  start.v[0] = 123456789u + low;
  start.v[1] = 362436069u ^ low;
  start.v[2] = 521288629u + high;
  start.v[3] = 88675123u ^ high;
  start.v[4] = 5783321u + low;
  skipahead_sequence(subsequence, &start);
  skipahead(offset, &start);
  *state = start;
}

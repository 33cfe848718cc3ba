// L'Ecuyer's generator MRG32k3a, which combines two recurrences. Part of the cuweld emulator.
#pragma once

struct curandStateMRG32k3a {
  unsigned int s1[3];
  unsigned int s2[3];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
typedef curandStateMRG32k3a curandStateMRG32k3a_t;

namespace cuweld {
namespace emulator {

// The next word is a weighted sum of the last three, modulo a prime.
template <long long prime, long long oldest, long long middle, long long newest>
struct MrgRecurrence {
  static constexpr long long modulus = prime;

  static unsigned step(unsigned (&words)[3]) {
    const long long rest = (oldest * words[0] + middle * words[1] + newest * words[2]) % prime;
    words[0] = words[1];
    words[1] = words[2];
    words[2] = static_cast<unsigned>(rest < 0 ? rest + prime : rest);
    return words[2];
  }

  static unsigned multiply(unsigned long long left, unsigned right) {
    return static_cast<unsigned>(left * right % prime);
  }
};
using FirstMrg = MrgRecurrence<4294967087, -810728, 1403580, 0>;
using SecondMrg = MrgRecurrence<4294944443, -1370589, 0, 527612>;

constexpr unsigned mrg_subsequence_shift = 76;
constexpr unsigned mrg_sequence_shift = 127;

// A whole number from 1 to the first modulus.
inline double step_mrg(curandStateMRG32k3a* state) {
  const long long first = FirstMrg::step(state->s1);
  const long long difference = first - SecondMrg::step(state->s2);
  return static_cast<double>(difference > 0 ? difference : difference + FirstMrg::modulus);
}

// The state after count * 2^shift steps (runtime/curand_device.cpp).
curandStateMRG32k3a jumped(curandStateMRG32k3a state, unsigned long long count,
                           unsigned shift) noexcept;

}  // namespace emulator
}  // namespace cuweld

inline unsigned int curand(curandStateMRG32k3a* state) {
  // The values are stretched over 32 bits. The largest lands just past them, where a GPU saturates.
  const double stretched = cuweld::emulator::step_mrg(state) * 1.000000048662;
  return stretched < 0xffffffffu ? static_cast<unsigned>(stretched) : 0xffffffffu;
}

inline void skipahead(unsigned long long count, curandStateMRG32k3a* state) {
  *state = cuweld::emulator::jumped(*state, count, 0);
}

inline void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a* state) {
  *state = cuweld::emulator::jumped(*state, count, cuweld::emulator::mrg_subsequence_shift);
}

inline void skipahead_sequence(unsigned long long count, curandStateMRG32k3a* state) {
  *state = cuweld::emulator::jumped(*state, count, cuweld::emulator::mrg_sequence_shift);
}

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStateMRG32k3a* state) {
  // The seed scales the start that L'Ecuyer published, and a seed of 0 leaves it as it is.
  const unsigned published = 12345;
  const unsigned low = seed == 0 ? 1 : static_cast<unsigned>(seed) ^ 0x55555555u;
  const unsigned high = seed == 0 ? 1 : static_cast<unsigned>(seed >> 32) ^ 0xaaaaaaaau;
  curandStateMRG32k3a start = {};
  for (int i = 0; i < 3; ++i) {
    start.s1[i] = cuweld::emulator::FirstMrg::multiply(i == 1 ? high : low, published);
    start.s2[i] = cuweld::emulator::SecondMrg::multiply(i == 1 ? low : high, published);
  }
  skipahead_subsequence(subsequence, &start);
  skipahead(offset, &start);
  *state = start;
}

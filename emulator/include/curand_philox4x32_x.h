// The generator Philox4x32-10 of Salmon and others, which enciphers a counter of 128 bits. Part of
// the cuweld emulator.
#pragma once

#include "vector_types.h"

struct curandStatePhilox4_32_10 {
  uint4 ctr;
  uint4 output;
  uint2 key;
  unsigned int STATE;  // how many words of `output` have been used
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

inline uint4 curand_Philox4x32_10(uint4 words, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    const unsigned long long first = 0xd2511f53ull * words.x;
    const unsigned long long second = 0xcd9e8d57ull * words.z;
    words.x = static_cast<unsigned>(second >> 32) ^ words.y ^ key.x;
    words.y = static_cast<unsigned>(second);
    words.z = static_cast<unsigned>(first >> 32) ^ words.w ^ key.y;
    words.w = static_cast<unsigned>(first);
    key.x += 0x9e3779b9u;
    key.y += 0xbb67ae85u;
  }
  return words;
}

namespace cuweld {
namespace emulator {

// Adds to a number that is held in two words, and returns the carry.
inline bool add_to_pair(unsigned& low, unsigned& high, unsigned long long amount) {
  const unsigned long long sum = (static_cast<unsigned long long>(high) << 32 | low) + amount;
  low = static_cast<unsigned>(sum);
  high = static_cast<unsigned>(sum >> 32);
  return sum < amount;
}

// The counter's low half counts blocks of four words, and its high half counts subsequences.
inline void advance_philox(curandStatePhilox4_32_10* state, unsigned long long subsequences,
                           unsigned long long blocks) {
  uint4 counter = state->ctr;
  const bool carry = add_to_pair(counter.x, counter.y, blocks);
  add_to_pair(counter.z, counter.w, subsequences + carry);
  state->ctr = counter;
  state->output = curand_Philox4x32_10(counter, state->key);
}

}  // namespace emulator
}  // namespace cuweld

inline unsigned int curand(curandStatePhilox4_32_10* state) {
  const unsigned words[] = {state->output.x, state->output.y, state->output.z, state->output.w};
  const unsigned used = state->STATE % 4;
  state->STATE = (used + 1) % 4;
  if (used == 3) {
    cuweld::emulator::advance_philox(state, 0, 1);
  }
  return words[used];
}

inline uint4 curand4(curandStatePhilox4_32_10* state) {
  const uint4 last = state->output;
  cuweld::emulator::advance_philox(state, 0, 1);
  const uint4 next = state->output;
  const unsigned words[] = {last.x, last.y, last.z, last.w, next.x, next.y, next.z};
  const unsigned used = state->STATE % 4;
  return {words[used], words[used + 1], words[used + 2], words[used + 3]};
}

inline void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  const unsigned used = state->STATE + static_cast<unsigned>(count % 4);
  state->STATE = used % 4;
  cuweld::emulator::advance_philox(state, 0, count / 4 + used / 4);
}

inline void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  cuweld::emulator::advance_philox(state, count, 0);
}

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStatePhilox4_32_10* state) {
  curandStatePhilox4_32_10 start = {};
  start.key = {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)};
  start.STATE = static_cast<unsigned>(offset % 4);
  cuweld::emulator::advance_philox(&start, subsequence, offset / 4);
  *state = start;
}

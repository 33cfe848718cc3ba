// Sobol's quasirandom sequences. Point i is the exclusive or of the direction vectors that the Gray
// code of i picks.
#pragma once

namespace cuweld {
namespace emulator {

template <typename Bits>
struct SobolState {
  using Count = Bits;
  static constexpr unsigned width = 8 * sizeof(Bits);

  Bits i;  // the index of the next point
  Bits x;  // the next point
  Bits c;  // the constant that scrambles every point
  Bits direction_vectors[width];
};

// Ends the program (runtime/curand_device.cpp).
[[noreturn]] void refuse_empty_direction_vectors() noexcept;

template <typename Bits>
void seek_sobol(SobolState<Bits>* state, Bits index) {
  const Bits gray_code = index ^ index >> 1;
  Bits point = state->c;
  for (unsigned bit = 0; bit < state->width; ++bit) {
    if (gray_code >> bit & 1) {
      point ^= state->direction_vectors[bit];
    }
  }
  state->i = index;
  state->x = point;
}

template <typename Bits>
void start_sobol(const Bits* vectors, Bits scramble, Bits offset, SobolState<Bits>* state) {
  if (vectors[0] == 0) {
    refuse_empty_direction_vectors();
  }
  for (unsigned bit = 0; bit < state->width; ++bit) {
    state->direction_vectors[bit] = vectors[bit];
  }
  state->c = scramble;
  seek_sobol(state, offset);
}

}  // namespace emulator
}  // namespace cuweld

struct curandStateSobol32 : cuweld::emulator::SobolState<unsigned> {};
struct curandStateScrambledSobol32 : cuweld::emulator::SobolState<unsigned> {};
struct curandStateSobol64 : cuweld::emulator::SobolState<unsigned long long> {};
struct curandStateScrambledSobol64 : cuweld::emulator::SobolState<unsigned long long> {};
typedef curandStateSobol32 curandStateSobol32_t;
typedef curandStateScrambledSobol32 curandStateScrambledSobol32_t;
typedef curandStateSobol64 curandStateSobol64_t;
typedef curandStateScrambledSobol64 curandStateScrambledSobol64_t;

inline void curand_init(unsigned* vectors, unsigned offset, curandStateSobol32* state) {
  cuweld::emulator::start_sobol(vectors, 0u, offset, state);
}
inline void curand_init(unsigned* vectors, unsigned scramble, unsigned offset,
                        curandStateScrambledSobol32* state) {
  cuweld::emulator::start_sobol(vectors, scramble, offset, state);
}
inline void curand_init(unsigned long long* vectors, unsigned long long offset,
                        curandStateSobol64* state) {
  cuweld::emulator::start_sobol(vectors, 0ull, offset, state);
}
inline void curand_init(unsigned long long* vectors, unsigned long long scramble,
                        unsigned long long offset, curandStateScrambledSobol64* state) {
  cuweld::emulator::start_sobol(vectors, scramble, offset, state);
}

template <typename Bits>
Bits curand(cuweld::emulator::SobolState<Bits>* state) {
  // The next Gray code differs in the bit at which adding one stops carrying.
  const Bits highest_bit = Bits{1} << (state->width - 1);
  const Bits point = state->x;
  state->x ^= state->direction_vectors[__builtin_ctzll(~state->i | highest_bit)];
  ++state->i;
  return point;
}

template <typename Bits>
void skipahead(typename cuweld::emulator::SobolState<Bits>::Count count,
               cuweld::emulator::SobolState<Bits>* state) {
  cuweld::emulator::seek_sobol(state, state->i + count);
}

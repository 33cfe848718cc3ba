// Shuffles, votes, matches and reductions among the lanes of a warp.
#pragma once

#include <stddef.h>

#include <type_traits>
#include <utility>

#include "execution.h"

namespace cuweld {
namespace emulator {

inline Word exchange(unsigned mask, Word value, WarpOperation operation, Site site) {
  return hand_over(arrive_in_warp(mask, value, operation, 0, site));
}

// lane(), which a round of shuffles has at hand.
__attribute__((always_inline, artificial)) inline unsigned shuffling_lane() {
  return __builtin_expect(shuffle_round.running != nullptr, 1) ? shuffle_round.running->rank % 32u
                                                               : lane();
}

// Inlined, since a return after a change of stack is often mispredicted.
template <typename T>
CUWELD_WAITS T shuffle(unsigned mask, T value, unsigned source_lane, Site site) {
  char* const bytes = reinterpret_cast<char*>(&value);
  for (size_t at = 0; at < sizeof(T); at += sizeof(Word)) {
    const size_t count = sizeof(T) - at < sizeof(Word) ? sizeof(T) - at : sizeof(Word);
    Word word = 0;
    __builtin_memcpy(&word, bytes + at, count);
    word = hand_over(pass_shuffle(mask, word, source_lane, site));
    __builtin_memcpy(bytes + at, &word, count);
  }
  return value;
}

// What CUDA's overloads would turn T into: small integers widen, and the rest stay.
template <typename T, bool = std::is_integral<T>::value || std::is_enum<T>::value>
struct Widened {
  using type = T;
};
template <typename T>
struct Widened<T, true> {
  using type = decltype(+std::declval<T>());
};

template <typename T>
unsigned match(unsigned mask, T value, Site site) {
  static_assert(sizeof(T) <= sizeof(Word), "only values of up to 64 bits can be matched");
  Word word = 0;
  __builtin_memcpy(&word, &value, sizeof value);
  return static_cast<unsigned>(exchange(mask, word, WarpOperation::match, site));
}

}  // namespace emulator
}  // namespace cuweld

#define CUWELD_SITE cuweld::emulator::Site site = {}

__attribute__((always_inline)) inline unsigned __activemask(CUWELD_SITE) {
  return cuweld::emulator::converge(site, __builtin_frame_address(0));
}

inline unsigned __ballot_sync(unsigned mask, int predicate, CUWELD_SITE) {
  return static_cast<unsigned>(cuweld::emulator::exchange(
      mask, predicate != 0, cuweld::emulator::WarpOperation::ballot, site));
}
inline void __syncwarp(unsigned mask = 0xffffffffu, CUWELD_SITE) {
  cuweld::emulator::exchange(mask, 0, cuweld::emulator::WarpOperation::sync, site);
}
inline int __any_sync(unsigned mask, int predicate, CUWELD_SITE) {
  return __ballot_sync(mask, predicate, site) != 0;
}
inline int __all_sync(unsigned mask, int predicate, CUWELD_SITE) {
  return __ballot_sync(mask, !predicate, site) == 0;
}
inline int __uni_sync(unsigned mask, int predicate, CUWELD_SITE) {
  const int none = !__any_sync(mask, predicate, site);
  return __all_sync(mask, predicate, site) | none;
}

// X(name, type of its operand, lane to read). That lane is given by this lane (`self`), the operand
// (`step`), and the `first` lane and `size` of the section.
#define CUWELD_SHUFFLES(X)                                                       \
  X(__shfl_sync, int, first + (step & (size - 1)))                               \
  X(__shfl_up_sync, unsigned, self >= first + step ? self - step : self)         \
  X(__shfl_down_sync, unsigned, self + step < first + size ? self + step : self) \
  X(__shfl_xor_sync, int, (self ^ step) < first + size ? self ^ step : self)

#define CUWELD_SHUFFLE(name, Operand, source)                                                    \
  template <typename T>                                                                          \
  CUWELD_WAITS typename cuweld::emulator::Widened<T>::type name(                                 \
      unsigned mask, T value, Operand operand, int width = 32, CUWELD_SITE) {                    \
    const unsigned self = cuweld::emulator::shuffling_lane(), size = width, step = operand & 31; \
    const unsigned first = self & ~(size - 1);                                                   \
    return cuweld::emulator::shuffle<typename cuweld::emulator::Widened<T>::type>(mask, value,   \
                                                                                  source, site); \
  }
CUWELD_SHUFFLES(CUWELD_SHUFFLE)
#undef CUWELD_SHUFFLE

// Older code has these, often in the branch that only the host's pass compiles.
#define CUWELD_OLD_SHUFFLE(name)                                                             \
  template <typename T>                                                                      \
  CUWELD_REMOVED __attribute__((always_inline)) inline T name(T value, int operand,          \
                                                              int width = 32, CUWELD_SITE) { \
    return name##_sync(__activemask(site), value, operand, width, site);                     \
  }
#define CUWELD_OLD_VOTE(name)                                                                      \
  CUWELD_REMOVED __attribute__((always_inline)) inline unsigned name(int predicate, CUWELD_SITE) { \
    return name##_sync(__activemask(site), predicate, site);                                       \
  }
CUWELD_OLD_SHUFFLE(__shfl)
CUWELD_OLD_SHUFFLE(__shfl_up)
CUWELD_OLD_SHUFFLE(__shfl_down)
CUWELD_OLD_SHUFFLE(__shfl_xor)
CUWELD_OLD_VOTE(__any)
CUWELD_OLD_VOTE(__all)
CUWELD_OLD_VOTE(__ballot)
#undef CUWELD_OLD_VOTE
#undef CUWELD_OLD_SHUFFLE

template <typename T>
unsigned __match_any_sync(unsigned mask, T value, CUWELD_SITE) {
  return cuweld::emulator::match(mask, value, site);
}
template <typename T>
unsigned __match_all_sync(unsigned mask, T value, int* all_equal, CUWELD_SITE) {
  const unsigned same = cuweld::emulator::match(mask, value, site);
  *all_equal = same == __ballot_sync(mask, 1, site);
  return *all_equal ? same : 0;
}

// Values travel sign-extended, so one comparison serves both int and unsigned.
#define CUWELD_REDUCE(name, operation, T)                                                        \
  inline T __reduce_##name##_sync(unsigned mask, T value, CUWELD_SITE) {                         \
    return static_cast<T>(cuweld::emulator::exchange(                                            \
        mask, static_cast<long long>(value), cuweld::emulator::WarpOperation::operation, site)); \
  }
CUWELD_REDUCE(add, add, int)
CUWELD_REDUCE(add, add, unsigned)
CUWELD_REDUCE(min, min, int)
CUWELD_REDUCE(min, min, unsigned)
CUWELD_REDUCE(max, max, int)
CUWELD_REDUCE(max, max, unsigned)
CUWELD_REDUCE(and, bit_and, unsigned)
CUWELD_REDUCE(or, bit_or, unsigned)
CUWELD_REDUCE(xor, bit_xor, unsigned)
#undef CUWELD_REDUCE

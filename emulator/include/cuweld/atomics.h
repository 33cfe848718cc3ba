// Atomics and fences. They are templates so that a program's own overloads win.
#pragma once

#include <stddef.h>

#include <type_traits>

#include "execution.h"

namespace cuweld {
namespace emulator {

// An atomic that leaves memory as it was may be a thread asking whether its wait is over.
inline void note_atomic(bool changed, Site site) {
  if (changed) {
    made_progress = true;
  } else {
    poll(false, site);
  }
}

// Stands in place of a Site where the driver has proven that the thread is not waiting for another.
template <bool is_in_shared_memory>
struct Unwatched {};

template <bool is_in_shared_memory>
void note_atomic(bool, Unwatched<is_in_shared_memory>) {}

// Replaces *address by change(*address), and returns the old value.
template <typename T, typename Place, typename Change>
T atomically(T* address, Place place, Change change) {
  using Bits = typename std::conditional<
      sizeof(T) == 2, unsigned short,
      typename std::conditional<sizeof(T) == 4, unsigned, Word>::type>::type;
  Bits* const word = reinterpret_cast<Bits*>(address);
  Bits before = __atomic_load_n(word, __ATOMIC_SEQ_CST);
  Bits after;
  do {
    after = bit_cast<Bits>(static_cast<T>(change(bit_cast<T>(before))));
  } while (after != before && !__atomic_compare_exchange_n(word, &before, after, true,
                                                           __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
  note_atomic(after != before, place);
  return bit_cast<T>(before);
}

// A block runs on one thread of the host, so nothing can come between the two accesses.
template <typename T, typename Change>
T atomically(T* address, Unwatched<true>, Change change) {
  const T before = *address;
  *address = static_cast<T>(change(before));
  return before;
}

template <typename T, typename... Allowed>
struct IsOneOf : std::false_type {};
template <typename T, typename First, typename... Rest>
struct IsOneOf<T, First, Rest...>
    : std::integral_constant<bool, std::is_same<T, First>::value || IsOneOf<T, Rest...>::value> {};

// T, for the types that CUDA has the operation for.
template <typename T, typename... Allowed>
using Only = typename std::enable_if<IsOneOf<T, Allowed...>::value, T>::type;

// Signed sums wrap on a GPU.
template <typename T>
T wrapping_add(T left, T right) {
  return left + right;
}
inline int wrapping_add(int left, int right) {
  return static_cast<int>(static_cast<unsigned>(left) + static_cast<unsigned>(right));
}

}  // namespace emulator
}  // namespace cuweld

#define CUWELD_ATOMIC_IN(name, result, ...)                                                        \
  template <typename T, typename Place = cuweld::emulator::Site>                                   \
  T name(T* address, cuweld::emulator::Only<T, __VA_ARGS__> value,                                 \
         Place place = cuweld::emulator::Site()) {                                                 \
    return cuweld::emulator::atomically(address, place, [=](T old) { return (void)old, result; }); \
  }
#define CUWELD_ATOMIC(name, ...)              \
  CUWELD_ATOMIC_IN(name, __VA_ARGS__)         \
  CUWELD_ATOMIC_IN(name##_block, __VA_ARGS__) \
  CUWELD_ATOMIC_IN(name##_system, __VA_ARGS__)

CUWELD_ATOMIC(atomicAdd, cuweld::emulator::wrapping_add(old, value), int, unsigned,
              unsigned long long, float, double)
CUWELD_ATOMIC(atomicSub, unsigned(old) - unsigned(value), int, unsigned)
CUWELD_ATOMIC(atomicExch, value, int, unsigned, unsigned long long, float)
CUWELD_ATOMIC(atomicMin, value < old ? value : old, int, unsigned, long long, unsigned long long)
CUWELD_ATOMIC(atomicMax, value > old ? value : old, int, unsigned, long long, unsigned long long)
CUWELD_ATOMIC(atomicInc, old >= value ? 0 : old + 1, unsigned)
CUWELD_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1, unsigned)
CUWELD_ATOMIC(atomicAnd, (old & value), int, unsigned, long long, unsigned long long)
CUWELD_ATOMIC(atomicOr, (old | value), int, unsigned, long long, unsigned long long)
CUWELD_ATOMIC(atomicXor, (old ^ value), int, unsigned, long long, unsigned long long)
#undef CUWELD_ATOMIC
#undef CUWELD_ATOMIC_IN

#define CUWELD_ATOMIC_CAS(name)                                                                 \
  template <typename T, typename Place = cuweld::emulator::Site>                                \
  T name(T* address,                                                                            \
         cuweld::emulator::Only<T, int, unsigned, unsigned long long, unsigned short> expected, \
         typename std::common_type<T>::type value, Place place = cuweld::emulator::Site()) {    \
    cuweld::emulator::before_compare_and_swap(address);                                         \
    return cuweld::emulator::atomically(address, place,                                         \
                                        [=](T old) { return old == expected ? value : old; });  \
  }
CUWELD_ATOMIC_CAS(atomicCAS)
CUWELD_ATOMIC_CAS(atomicCAS_block)
CUWELD_ATOMIC_CAS(atomicCAS_system)
#undef CUWELD_ATOMIC_CAS

// A block runs on one thread of the host, so only the compiler can reorder within it.
inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __threadfence(); }

// PTX's loads, stores, atomics, fences and address spaces.
#pragma once

#include "../address_spaces.h"
#include "../atomics.h"
#include "bits.h"
#include "integers.h"
#include "reals.h"

namespace cuweld {
namespace emulator {
namespace ptx {

template <Modifier space, typename T>
T* pointer(u64 address) {
  return static_cast<T*>(space == dot_shared ? shared_pointer(address)
                                             : reinterpret_cast<void*>(address));
}

template <Modifier space, typename T>
u64 to_generic(u64 address) {
  return reinterpret_cast<u64>(pointer<space, void>(T(address)));
}

template <Modifier space, typename T>
u64 from_generic(u64 address) {
  return space == dot_shared ? shared_address(reinterpret_cast<void*>(address)) : address;
}

template <Modifier space>
u64 is_in_space(u64 address) {
  const void* const at = reinterpret_cast<void*>(address);
  return space == dot_shared  ? __isShared(at)
         : space == dot_local ? __isLocal(at)
         : space == dot_const ? __isConstant(at)
         : space == dot_param ? __isGridConstant(at)
                              : __isGlobal(at);
}

template <Modifier scope>
void fence() {
  if (scope == dot_cta) {
    __threadfence_block();
  } else {
    __threadfence();
  }
}

// The access that follows is a release for the processor already. The checker needs to see a fence.
template <Modifier order>
void before_writing() {
  if (order == dot_release || order == dot_acq_rel) __threadfence_block();
}

constexpr bool is_ordered(Modifier manner) {
  return manner == dot_relaxed || manner == dot_acquire || manner == dot_release;
}

// A vector is one access, as it is on a GPU: CUB keeps a flag and its value in one.
using SixteenBytes = u64 __attribute__((vector_size(16)));

template <size_t bytes>
struct Unit {
  using Bits = Unsigned<bytes>;
  static Bits load_ordered(Bits* from) { return __atomic_load_n(from, __ATOMIC_ACQUIRE); }
  static void store_ordered(Bits* to, Bits bits) { __atomic_store_n(to, bits, __ATOMIC_RELEASE); }
};
template <>
struct Unit<16> {
  using Bits = SixteenBytes;
  static Bits load_ordered(volatile Bits* from) {
    const Bits bits = *from;
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return bits;
  }
  static void store_ordered(volatile Bits* to, Bits bits) {
    __atomic_thread_fence(__ATOMIC_RELEASE);
    *to = bits;
  }
};

// A vector as it lies in memory. A signed element fills its register with its sign.
template <typename T, int length>
struct Stored {
  using Element =
      typename std::conditional<std::is_integral<T>::value, T, Unsigned<sizeof(T)>>::type;
  using Access = Unit<length * sizeof(Element)>;
  Element at[length];
};

// Before PTX had orders, threads signalled each other by going past the first cache, with .cg, .cv
// or .wt. So those count as volatile.
template <Modifier manner, Modifier space, typename T, int length>
Vector<length> load(u64 address, Site site = {}) {
  using Access = typename Stored<T, length>::Access;
  using Bits = typename Access::Bits;
  Bits* const from = pointer<space, Bits>(address);
  if (manner != dot_none) poll(false, site);
  const Bits bits = manner == dot_none   ? Bits(*from)
                    : is_ordered(manner) ? Access::load_ordered(from)
                                         : Bits(*static_cast<volatile Bits*>(from));
  const Stored<T, length> stored = bit_cast<Stored<T, length>>(bits);
  Vector<length> values;
  for (int i = 0; i < length; ++i) values.at[i] = stored.at[i];
  return values;
}

template <Modifier space, typename T, int length>
Vector<length> load_uniform(u64 address) {
  return load<dot_none, space, T, length>(address);
}

template <Modifier manner, Modifier space, typename T, int length>
__attribute__((always_inline)) inline void store(u64 address, Vector<length> values,
                                                 Site site = {}) {
  using Access = typename Stored<T, length>::Access;
  using Bits = typename Access::Bits;
  Stored<T, length> stored;
  for (int i = 0; i < length; ++i) stored.at[i] = typename Stored<T, length>::Element(values.at[i]);
  const Bits bits = bit_cast<Bits>(stored);
  Bits* const to = pointer<space, Bits>(address);
  if (manner == dot_none) {
    *to = bits;
    return;
  }
  // Older code counts on a warp making such stores in step.
  const bool is_in_step = manner == dot_volatile && space == dot_shared;
  if (is_in_step) converge(site, __builtin_frame_address(0));
  if (is_ordered(manner)) {
    before_writing<manner>();
    Access::store_ordered(to, bits);
  } else {
    *static_cast<volatile Bits*>(to) = bits;
  }
  made_progress = true;
  if (is_in_step) converge({site.file, site.line, 1}, __builtin_frame_address(0));
}

// What an atomic operation leaves in memory.
template <Modifier operation, typename T>
u64 atomic_result(u64 old, u64 operand) {
  switch (operation) {
    case dot_add:
      return old + operand;
    case dot_inc:
      return T(old) >= T(operand) ? 0 : old + 1;
    case dot_dec:
      return old == 0 || T(old) > T(operand) ? operand : old - 1;
    case dot_min:
    case dot_max:
      return extreme<operation, T>(old, operand);
    case dot_exch:
      return operand;
    default:
      return logic<operation, T>(old, operand);
  }
}

template <Modifier order, Modifier space, Modifier operation, typename T>
u64 atomic(u64 address, u64 operand, Site site = {}) {
  using Bits = Unsigned<sizeof(T)>;
  before_writing<order>();
  return atomically(pointer<space, Bits>(address), site,
                    [=](Bits old) { return atomic_result<operation, T>(old, operand); });
}

// In global memory, a subnormal float counts as a zero.
template <Modifier order, Modifier space, typename T>
u64 atomic_add_real(u64 address, u64 operand, Site site = {}) {
  using Bits = Unsigned<sizeof(T)>;
  const bool flushes =
      std::is_same<T, f32>::value &&
      (space == dot_global || (space == dot_none && !is_in_space<dot_shared>(address)));
  before_writing<order>();
  return atomically(pointer<space, Bits>(address), site, [=](Bits old) {
    return flushes ? real_arithmetic<dot_add, dot_rn, dot_ftz, dot_none, T>(old, operand)
                   : real_arithmetic<dot_add, dot_rn, dot_none, dot_none, T>(old, operand);
  });
}

template <Modifier order, Modifier space, typename T>
u64 compare_and_swap(u64 address, u64 expected, u64 value, Site site = {}) {
  T* const word = pointer<space, T>(address);
  before_writing<order>();
  before_compare_and_swap(word);
  return atomically(word, site, [=](T old) { return old == T(expected) ? T(value) : old; });
}

// There are no caches to advise.
inline void cache_hint(u64 /*address*/) {}
inline u64 cache_policy(u64 /*address*/ = 0, u64 /*bytes*/ = 0) { return 0; }

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

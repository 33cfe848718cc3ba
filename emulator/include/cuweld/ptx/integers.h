// PTX's integer arithmetic.
#pragma once

#include <limits>

#include "registers.h"

namespace cuweld {
namespace emulator {
namespace ptx {

// Wide enough for any product of two Ts.
template <typename T>
using Wide = typename std::conditional<
    sizeof(T) < 8, typename std::conditional<std::is_signed<T>::value, s64, u64>::type,
    typename std::conditional<std::is_signed<T>::value, __int128_t, __uint128_t>::type>::type;

template <typename T>
u64 saturated(__int128_t value) {
  const __int128_t least = (std::numeric_limits<T>::min)();
  const __int128_t most = (std::numeric_limits<T>::max)();
  return u64(value < least ? least : value > most ? most : value);
}

template <Modifier operation, Modifier sat, typename T>
u64 add(u64 a, u64 b) {
  if (sat == dot_sat)
    return saturated<T>(operation == dot_add ? s64(T(a)) + T(b) : s64(T(a)) - T(b));
  return operation == dot_add ? a + b : a - b;
}

template <Modifier half, typename T>
u64 multiply(u64 a, u64 b) {
  const Wide<T> product = Wide<T>(T(a)) * T(b);
  return u64(half == dot_hi ? product >> width<T>() : product);
}

template <Modifier half, Modifier sat, typename T>
u64 multiply_add(u64 a, u64 b, u64 c) {
  return add<dot_add, sat, T>(multiply<half, T>(a, b), c);
}

template <Modifier half, typename T>
u64 multiply_24(u64 a, u64 b) {
  const s64 product = s64(T(a << 8) >> 8) * (T(b << 8) >> 8);
  return half == dot_hi ? product >> 16 : product;
}

template <Modifier half, Modifier sat, typename T>
u64 multiply_add_24(u64 a, u64 b, u64 c) {
  return add<dot_add, sat, T>(multiply_24<half, T>(a, b), c);
}

// The flag passes from one asm statement to the next. No register has the hash that it takes.
inline u64& carry_flag() { return lasting_register<0>(); }

// A GPU subtracts by adding the complement, so after sub.cc the flag is set if nothing was
// borrowed.
template <Modifier operation, Modifier cc, typename T>
u64 add_with_carry(u64 a, u64 b) {
  using U = Unsigned<sizeof(T)>;
  const bool subtracts = operation == dot_sub || operation == dot_subc;
  const bool takes_flag = operation == dot_addc || operation == dot_subc;
  const Wide<U> sum =
      Wide<U>(U(a)) + U(subtracts ? ~b : b) + (takes_flag ? carry_flag() : u64(subtracts));
  if (cc == dot_cc) carry_flag() = u64(sum >> width<T>());
  return u64(sum);
}

template <Modifier operation, Modifier half, Modifier cc, typename T>
u64 multiply_add_with_carry(u64 a, u64 b, u64 c) {
  return add_with_carry<(operation == dot_madc ? dot_addc : dot_add), cc, T>(
      multiply<half, T>(a, b), c);
}

// Neither a zero nor the one quotient that overflows is a fault on a GPU.
template <Modifier operation, typename T>
u64 divide(u64 a, u64 b) {
  if (T(b) == 0) return ~0ull;
  if (std::is_signed<T>::value && T(b) == T(-1)) return operation == dot_div ? 0 - a : 0;
  return operation == dot_div ? T(a) / T(b) : T(a) % T(b);
}

template <Modifier operation, typename T>
u64 change_sign(u64 a) {
  return operation == dot_neg || T(a) < 0 ? 0 - a : a;
}

template <Modifier operation, typename T>
u64 extreme(u64 a, u64 b) {
  return (T(a) < T(b)) == (operation == dot_min) ? a : b;
}

template <typename T>
u64 add_difference(u64 a, u64 b, u64 c) {
  return c + (T(a) < T(b) ? b - a : a - b);
}

// The nth byte or half of a register, which is signed if T is.
template <typename T>
s64 part_of(u64 a, unsigned bits, unsigned nth) {
  return T(a << (32 - bits * (nth + 1))) >> (32 - bits);
}

template <typename A, typename B>
u64 dot_product_4(u64 a, u64 b, u64 sum) {
  for (unsigned i = 0; i < 4; ++i) sum += part_of<A>(a, 8, i) * part_of<B>(b, 8, i);
  return sum;
}

template <Modifier half, typename A, typename B>
u64 dot_product_2(u64 a, u64 b, u64 sum) {
  const unsigned first = half == dot_hi ? 2 : 0;
  for (unsigned i = 0; i < 2; ++i) sum += part_of<A>(a, 16, i) * part_of<B>(b, 8, first + i);
  return sum;
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

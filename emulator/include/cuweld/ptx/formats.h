// How PTX reads and writes its floating-point formats.
#pragma once

#include "../rounding.h"
#include "../small_float_bits.h"
#include "registers.h"

namespace cuweld {
namespace emulator {
namespace ptx {

constexpr Rounding rounding_of(Modifier mode) {
  return mode == dot_rz || mode == dot_rzi   ? rz
         : mode == dot_rp || mode == dot_rpi ? ru
         : mode == dot_rm || mode == dot_rmi ? rd
                                             : rn;
}

// `Number` is what a format's arithmetic is done in, and `count` how many a register holds.
template <typename T>
struct Format;

template <>
struct Format<f32> {
  using Number = float;
  enum : u64 { count = 1, bits = 32, infinity = 0x7f800000 };
  static float decode(u64 a) { return as<float>(a); }
  // A GPU's arithmetic has only one NaN in this format.
  static u64 encode(float x) { return x != x ? 0x7fffffff : from_operand(x); }
  static u64 round(long double x, Rounding rounding) { return encode(to_real<float>(x, rounding)); }
};

template <>
struct Format<f64> {
  using Number = double;
  enum : u64 { count = 1, bits = 64, infinity = 0x7ff0000000000000 };
  static double decode(u64 a) { return as<double>(a); }
  static u64 encode(double x) { return from_operand(x); }
  static u64 round(long double x, Rounding rounding) {
    return encode(to_real<double>(x, rounding));
  }
};

// The neighbour of an inexact result whose last bit is set. Rounding that to a shorter format gives
// what rounding the exact result would.
inline double rounded_to_odd(double nearest, long double error) {
  if (!(error < 0 || error > 0) || (bit_cast<u64>(nearest) & 1) != 0) return nearest;
  return ::nextafter(nearest, error > 0 ? HUGE_VAL : -HUGE_VAL);
}

template <int fraction_bits, int numbers>
struct Format<SmallFloats<fraction_bits, numbers>> {
  using Number = double;
  using Bits = SmallFloatBits<fraction_bits>;
  enum : u64 { count = numbers, bits = 16, infinity = Bits::infinity };
  static double decode(u64 a) { return Bits::decode(u16(a)); }
  static u64 encode(double x) { return Bits::encode(x); }
  static u64 round(long double x, Rounding rounding) {
    return Bits::encode(rounded_to_odd(double(x), x - double(x)), rounding);
  }
};

template <typename T>
constexpr u64 sign_bit() {
  return 1ull << (Format<T>::bits - 1);
}

// With .ftz, a subnormal number counts as a zero.
template <Modifier ftz, typename T>
u64 flushed(u64 a) {
  return ftz == dot_ftz && (a & Format<T>::infinity) == 0 ? a & sign_bit<T>() : a;
}

// The nth number of a register.
template <Modifier ftz, typename T>
typename Format<T>::Number number(u64 a, unsigned nth = 0) {
  return Format<T>::decode(flushed<ftz, T>(a >> 16 * nth));
}

// .sat keeps a result between 0 and 1, and .relu from being negative.
template <Modifier limit, typename T>
u64 limited_result(u64 a) {
  const typename Format<T>::Number x = Format<T>::decode(a);
  if (limit == dot_sat) return x > 1 ? Format<T>::encode(1) : x > 0 ? a : 0;
  return limit == dot_relu && x <= 0 ? 0 : a;
}

// Fills a register with calculate(nth) for each of its numbers.
template <Modifier ftz, Modifier limit, typename T, typename Calculate>
u64 for_each_number(Calculate calculate) {
  u64 result = 0;
  for (unsigned nth = 0; nth < Format<T>::count; ++nth) {
    result |= limited_result<limit, T>(flushed<ftz, T>(Format<T>::encode(calculate(nth))))
              << 16 * nth;
  }
  return result;
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

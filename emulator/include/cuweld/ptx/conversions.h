// PTX's cvt.
#pragma once

#include "formats.h"
#include "integers.h"

namespace cuweld {
namespace emulator {
namespace ptx {

// .ftz is only about 32-bit numbers.
template <typename T>
constexpr Modifier only_for_f32(Modifier ftz) {
  return std::is_same<T, f32>::value ? ftz : dot_none;
}

template <Modifier mode, Modifier ftz, Modifier sat, typename To, typename From,
          bool to_integer = std::is_integral<To>::value,
          bool from_integer = std::is_integral<From>::value>
struct Conversion {
  static u64 apply(u64 a) { return sat == dot_sat ? saturated<To>(From(a)) : u64(To(From(a))); }
};

template <Modifier mode, Modifier ftz, Modifier sat, typename To, typename From>
struct Conversion<mode, ftz, sat, To, From, true, false> {
  static u64 apply(u64 a) {
    using Exact = typename std::conditional<sizeof(From) == 8, double, float>::type;
    return to_integer<To>(Exact(number<only_for_f32<From>(ftz), From>(a)), rounding_of(mode));
  }
};

template <Modifier mode, Modifier ftz, Modifier sat, typename To, typename From>
struct Conversion<mode, ftz, sat, To, From, false, true> {
  static u64 apply(u64 a) {
    return limited_result<sat, To>(Format<To>::round(From(a), rounding_of(mode)));
  }
};

// The NaN with the same sign and the same first bits of fraction.
template <typename To, typename From>
u64 converted_nan(u64 a) {
  const u64 fraction = a << (64 - __builtin_ctzll(Format<From>::infinity)) | 1ull << 63;
  return ((a & sign_bit<From>()) != 0 ? sign_bit<To>() : 0) | Format<To>::infinity |
         fraction >> (64 - __builtin_ctzll(Format<To>::infinity));
}

template <Modifier mode, Modifier ftz, Modifier sat, typename To, typename From>
struct Conversion<mode, ftz, sat, To, From, false, false> {
  static u64 apply(u64 a) {
    double x = number<only_for_f32<From>(ftz), From>(a);
    const bool keeps_nan = sizeof(To) == 8 || sizeof(From) == 8 || std::is_same<From, bf16>::value;
    if (x != x && keeps_nan && sat == dot_none) return converted_nan<To, From>(a);
    if (mode == dot_rni) x = ::rint(x);
    if (mode == dot_rzi) x = ::trunc(x);
    if (mode == dot_rmi) x = ::floor(x);
    if (mode == dot_rpi) x = ::ceil(x);
    const u64 result = Format<To>::round(x, rounding_of(mode));
    return limited_result<sat, To>(flushed<only_for_f32<To>(ftz), To>(result));
  }
};

// .satfinite gives the largest number, whose last bit has this weight, in place of an infinity.
template <Modifier satfinite, typename T>
u64 kept_finite(u64 a, u64 last_bit = 1) {
  const bool is_infinite = (a & ~sign_bit<T>()) == Format<T>::infinity;
  return satfinite == dot_satfinite && is_infinite ? a - last_bit : a;
}

template <Modifier mode, Modifier ftz, Modifier sat, Modifier relu, Modifier satfinite, typename To,
          typename From>
u64 convert(u64 a) {
  const u64 result = Conversion<mode, ftz, sat, To, From>::apply(a);
  if (relu == dot_none && satfinite == dot_none) return result;
  using Small = typename std::conditional<std::is_same<To, bf16>::value, bf16, f16>::type;
  return kept_finite<satfinite, Small>(limited_result<relu, Small>(result));
}

template <Modifier mode, Modifier relu, Modifier satfinite, typename Pair, typename From>
u64 convert_pair(u64 high, u64 low) {
  using To = typename std::conditional<std::is_same<Pair, bf16x2>::value, bf16, f16>::type;
  return convert<mode, dot_none, dot_none, relu, satfinite, To, From>(high) << 16 |
         convert<mode, dot_none, dot_none, relu, satfinite, To, From>(low);
}

// A float with 10 bits of fraction. Ties round away from zero.
struct tf32;
template <Modifier satfinite, typename To, typename From>
u64 convert_to_tf32(u64 a) {
  const u32 last_bit = 1 << 13;
  const bool is_finite = (a & Format<f32>::infinity) != Format<f32>::infinity;
  const u32 rounded = u32(is_finite ? a + last_bit / 2 : a) & ~(last_bit - 1);
  return kept_finite<satfinite, f32>(rounded, last_bit);
}

template <unsigned bit_count, bool has_sign>
struct Narrow {
  enum { bits = bit_count, least = has_sign ? -(1 << (bit_count - 1)) : 0 };
};
using u4 = Narrow<4, false>;
using s4 = Narrow<4, true>;
using u2 = Narrow<2, false>;
using s2 = Narrow<2, true>;

// The rest of the result is filled with the low bits of `above`.
template <typename To, typename From>
u64 saturate_and_pack(u64 high, u64 low, u64 above = 0) {
  using Part = typename std::conditional<std::is_integral<To>::value,
                                         Narrow<width<To>(), std::is_signed<To>::value>, To>::type;
  const s32 least = Part::least;
  const s32 most = least + s32(low_bits(Part::bits));
  const auto pack = [=](u64 packed, s32 x) {
    return packed << Part::bits | ((x < least  ? least
                                    : x > most ? most
                                               : x) &
                                   low_bits(Part::bits));
  };
  return pack(pack(above, s32(high)), s32(low));
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

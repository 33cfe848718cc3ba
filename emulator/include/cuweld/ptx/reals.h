// PTX's floating-point arithmetic.
#pragma once

#include <cmath>

#include "formats.h"

namespace cuweld {
namespace emulator {
namespace ptx {

// .ftz also flushes a result that has become normal only by being rounded as subnormal numbers are.
// Twice that result, which times(2) gives, is rounded as the others are.
template <Modifier ftz, typename T, typename Times, typename Number = typename Format<T>::Number>
Number unless_barely_normal(Times times) {
  const u64 least = 1ull << __builtin_ctzll(Format<T>::infinity);
  const Number result = times(1);
  const bool is_flushed = ftz == dot_ftz && Format<T>::encode(std::fabs(result)) == least &&
                          Format<T>::encode(std::fabs(times(2))) < 2 * least;
  return is_flushed ? 0 * result : result;
}

template <Modifier operation, Modifier mode, Modifier ftz, Modifier sat, typename T>
u64 real_arithmetic(u64 a, u64 b) {
  using Number = typename Format<T>::Number;
  const Rounding rounding = rounding_of(mode);
  return for_each_number<ftz, sat, T>([=](unsigned nth) -> Number {
    const Number x = number<ftz, T>(a, nth);
    const Number y = operation == dot_sub ? -number<ftz, T>(b, nth) : number<ftz, T>(b, nth);
    if (operation != dot_mul) {
      return rounding == rn ? x + y : calculate(rounding, Arithmetic::add, x, y, Number(0));
    }
    return unless_barely_normal<ftz, T>([=](Number scale) -> Number {
      return rounding == rn ? scale * x * y
                            : calculate(rounding, Arithmetic::multiply, scale * x, y, Number(0));
    });
  });
}

// For the 16-bit formats, whose products a double holds exactly.
inline double small_multiply_add(double x, double y, double z) {
  const double product = x * y;
  const double sum = product + z;
  const double share_of_z = sum - product;
  return rounded_to_odd(sum, (product - (sum - share_of_z)) + (z - share_of_z));
}

template <Modifier mode, Modifier ftz, Modifier limit, typename T>
u64 fused_multiply_add(u64 a, u64 b, u64 c) {
  using Number = typename Format<T>::Number;
  return for_each_number<ftz, limit, T>([=](unsigned nth) -> Number {
    const Number x = number<ftz, T>(a, nth);
    const Number y = number<ftz, T>(b, nth);
    const Number z = number<ftz, T>(c, nth);
    return unless_barely_normal<ftz, T>([=](Number scale) -> Number {
      if (Format<T>::bits == 16) return Number(small_multiply_add(scale * x, y, scale * z));
      return mode == dot_rn
                 ? std::fma(scale * x, y, scale * z)
                 : calculate(rounding_of(mode), Arithmetic::fused, scale * x, y, scale * z);
    });
  });
}

template <Modifier mode, Modifier ftz, typename T>
u64 real_divide(u64 a, u64 b) {
  const T x = number<ftz, T>(a);
  const T y = number<ftz, T>(b);
  // .approx multiplies by a reciprocal, which is flushed to zero where it is subnormal.
  const bool loses_reciprocal = mode == dot_approx && std::fabs(y) > T(1 / 1.17549435e-38f);
  const T quotient = loses_reciprocal ? x * std::copysign(T(0), y)
                     : rounding_of(mode) == rn
                         ? x / y
                         : calculate(rounding_of(mode), Arithmetic::divide, x, y, T(0));
  return flushed<ftz, T>(Format<T>::encode(quotient));
}

template <Modifier function, Modifier mode, Modifier ftz, typename T>
u64 rounded_function(u64 a) {
  if (function == dot_rcp) return real_divide<mode, ftz, T>(Format<T>::encode(1), a);
  return Format<T>::encode(
      calculate(rounding_of(mode), Arithmetic::root, number<ftz, T>(a), T(0), T(0)));
}

// These are closer to the truth than a GPU's, from which their last bits may differ.
template <Modifier function, Modifier ftz, typename T>
u64 approximate(u64 a) {
  using Number = typename Format<T>::Number;
  return for_each_number<ftz, dot_none, T>([=](unsigned nth) -> Number {
    const Number x = number<ftz, T>(a, nth);
    switch (function) {
      case dot_rcp:
        return 1 / x;
      case dot_sqrt:
        return std::sqrt(x);
      case dot_rsqrt:
        return Number(1 / std::sqrt(double(x)));
      case dot_sin:
        return std::sin(x);
      case dot_cos:
        return std::cos(x);
      case dot_lg2:
        return std::log2(x);
      case dot_ex2:
        return std::exp2(x);
      default:
        return std::tanh(x);
    }
  });
}

template <Modifier operation, Modifier ftz, typename T>
u64 real_change_sign(u64 a) {
  using Number = typename Format<T>::Number;
  return for_each_number<ftz, dot_none, T>([=](unsigned nth) -> Number {
    const Number x = number<ftz, T>(a, nth);
    return operation == dot_abs ? std::fabs(x) : -x;
  });
}

// A NaN loses to a number, unless .NaN is given, and -0 is less than +0.
template <Modifier operation, Modifier ftz, Modifier keeps_nan, typename T>
u64 real_extreme(u64 a, u64 b) {
  using Number = typename Format<T>::Number;
  return for_each_number<ftz, dot_none, T>([=](unsigned nth) -> Number {
    const Number x = number<ftz, T>(a, nth);
    const Number y = number<ftz, T>(b, nth);
    if (x != x || y != y) return (x != x) == (keeps_nan == dot_NaN) ? x : y;
    const bool is_x_less = x < y || (x == y && std::signbit(x));
    return is_x_less == (operation == dot_min) ? x : y;
  });
}

template <typename T>
u64 copy_sign(u64 sign, u64 magnitude) {
  return (sign & sign_bit<T>()) | (magnitude & ~sign_bit<T>());
}

template <Modifier kind, typename T>
u64 test_class(u64 a) {
  const int found = std::fpclassify(as<T>(a));
  switch (kind) {
    case dot_finite:
      return found != FP_INFINITE && found != FP_NAN;
    case dot_infinite:
      return found == FP_INFINITE;
    case dot_number:
      return found != FP_NAN;
    case dot_notanumber:
      return found == FP_NAN;
    case dot_normal:
      return found == FP_NORMAL || found == FP_ZERO;
    default:
      return found == FP_SUBNORMAL;
  }
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

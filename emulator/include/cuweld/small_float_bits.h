// The encoding of 16-bit floating-point formats: half has 10 fraction bits, and bfloat16 has 7.
#pragma once

#include "execution.h"
#include "rounding.h"

namespace cuweld {
namespace emulator {

template <int fraction_bits>
struct SmallFloatBits {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr unsigned infinity = 0x7fff >> fraction_bits << fraction_bits;

  static double power_of_two(int exponent) { return bit_cast<double>(Word(exponent + 1023) << 52); }

  // It has no branches, so that a loop of these can use vector instructions.
  static float decode(unsigned short bits) {
    // A bfloat16 is the upper half of a float.
    if (fraction_bits == 7) return bit_cast<float>(unsigned{bits} << 16);
    const int magnitude = bits & 0x7fff;
    const int is_subnormal = -(magnitude < 0x0400);
    const int is_not_finite = -(magnitude >= 0x7c00);
    const int other_bias = (127 - 15) << 23;
    const int normal = (magnitude << 13) + other_bias + (is_not_finite & other_bias);
    const int subnormal = bit_cast<int>(static_cast<float>(magnitude) / (1 << 24));
    const unsigned sign = (bits & 0x8000u) << 16;
    return bit_cast<float>(sign | (is_subnormal & subnormal) | (~is_subnormal & normal));
  }

  static unsigned short encode(double value, Rounding rounding = rn) {
    if (value != value) return 0x7fff;
    const unsigned sign = bit_cast<Word>(value) >> 48 & 0x8000;
    const double magnitude = fabs(value);
    const bool away = rounding == (sign ? rd : ru);
    int exponent = int(bit_cast<Word>(magnitude) >> 52) - 1023;
    if (exponent > bias)
      return sign | (rounding == rn || away || exponent == 1024 ? infinity : infinity - 1);
    if (exponent < 1 - bias) exponent = 1 - bias;
    // A significand that rounds up to the next power of two carries into the exponent.
    const double steps = magnitude * power_of_two(fraction_bits - exponent);
    const unsigned rounded = unsigned(rounding == rn ? rint(steps)
                                      : away         ? ceil(steps)
                                                     : floor(steps));
    return sign | (((exponent + bias - 1) << fraction_bits) + rounded);
  }
};

}  // namespace emulator
}  // namespace cuweld

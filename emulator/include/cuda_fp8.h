// The 8-bit floating-point types E4M3 and E5M2, which only store and convert. Part of the cuweld
// emulator.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#include <type_traits>

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#define __CUDA_FP8_TYPES_EXIST__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace cuweld {
namespace emulator {

// E5M2 is the top byte of a half. E4M3 has no infinity, and uses its highest exponent for numbers
// too. In both, the code after the largest number's is what overflow gives.
struct Fp8Format {
  explicit Fp8Format(__nv_fp8_interpretation_t kind)
      : fraction_bits(kind == __NV_E4M3 ? 3 : 2),
        lowest_exponent(kind == __NV_E4M3 ? -6 : -14),
        largest(kind == __NV_E4M3 ? 0x7e : 0x7b) {}

  float decode(unsigned bits) const {
    const int code = bits & 0x7f;
    if (code > largest) {
      const bool is_infinite = code == 0x7c;
      return !is_infinite ? NAN : bits & 0x80 ? -INFINITY : INFINITY;
    }
    const int doublings = code >> fraction_bits == 0 ? 0 : (code >> fraction_bits) - 1;
    const int steps = code - (doublings << fraction_bits);
    const float value =
        ldexpf(static_cast<float>(steps), lowest_exponent + doublings - fraction_bits);
    return bits & 0x80 ? -value : value;
  }

  // Rounds to nearest, with ties to even.
  __nv_fp8_storage_t encode(double value, __nv_saturation_t saturation) const {
    if (value != value) {
      return 0x7f;
    }
    // Anything from here up overflows in both formats.
    const double magnitude = fmin(fabs(value), 65536.0);
    const int exponent = ilogb(fmax(magnitude, ldexp(1.0, lowest_exponent)));
    const int steps = static_cast<int>(rint(ldexp(magnitude, fraction_bits - exponent)));
    int code = ((exponent - lowest_exponent) << fraction_bits) + steps;
    if (code > largest) {
      code = saturation == __NV_SATFINITE ? largest : largest + 1;
    }
    return static_cast<__nv_fp8_storage_t>(__builtin_signbit(value) ? code | 0x80 : code);
  }

  int fraction_bits;
  int lowest_exponent;
  int largest;
};

inline __nv_fp8x2_storage_t to_fp8_pair(double low, double high, __nv_saturation_t saturation,
                                        __nv_fp8_interpretation_t kind) {
  const Fp8Format format(kind);
  return format.encode(low, saturation) | format.encode(high, saturation) << 8;
}

// The types' own conversions always saturate.

template <__nv_fp8_interpretation_t kind>
struct Fp8 {
  Fp8() = default;
  explicit Fp8(double value) : __x(Fp8Format(kind).encode(value, __NV_SATFINITE)) {}
  explicit Fp8(__half value) : Fp8(static_cast<float>(value)) {}
  explicit Fp8(__nv_bfloat16 value) : Fp8(static_cast<float>(value)) {}

  explicit operator float() const { return Fp8Format(kind).decode(__x); }
  explicit operator double() const { return operator float(); }
  explicit operator __half() const { return operator float(); }
  explicit operator __nv_bfloat16() const { return operator float(); }
  explicit operator bool() const { return (__x & 0x7f) != 0; }
  template <typename Integer,
            typename = typename std::enable_if<std::is_integral<Integer>::value>::type>
  explicit operator Integer() const {
    return to_integer<Integer>(operator float(), rz);
  }

  __nv_fp8_storage_t __x;
};

template <__nv_fp8_interpretation_t kind>
struct Fp8x2 {
  Fp8x2() = default;
  explicit Fp8x2(double2 pair) : __x(to_fp8_pair(pair.x, pair.y, __NV_SATFINITE, kind)) {}
  explicit Fp8x2(float2 pair) : Fp8x2(double2{pair.x, pair.y}) {}
  explicit Fp8x2(__half2 pair) : Fp8x2(__half22float2(pair)) {}
  explicit Fp8x2(__nv_bfloat162 pair) : Fp8x2(__bfloat1622float2(pair)) {}

  explicit operator float2() const {
    return {Fp8Format(kind).decode(__x), Fp8Format(kind).decode(__x >> 8)};
  }
  explicit operator __half2() const { return __float22half2_rn(operator float2()); }

  __nv_fp8x2_storage_t __x;
};

template <__nv_fp8_interpretation_t kind>
struct Fp8x4 {
  Fp8x4() = default;
  explicit Fp8x4(float4 four) : __x(joined(float2{four.x, four.y}, float2{four.z, four.w})) {}
  explicit Fp8x4(double4 four) : __x(joined(double2{four.x, four.y}, double2{four.z, four.w})) {}
  explicit Fp8x4(double4_16a four) : Fp8x4(double4{four.x, four.y, four.z, four.w}) {}
  explicit Fp8x4(const double4_32a& four) : Fp8x4(double4{four.x, four.y, four.z, four.w}) {}
  explicit Fp8x4(__half2 low, __half2 high) : __x(joined(low, high)) {}
  explicit Fp8x4(__nv_bfloat162 low, __nv_bfloat162 high) : __x(joined(low, high)) {}

  explicit operator float4() const {
    const Fp8Format format(kind);
    return {format.decode(__x), format.decode(__x >> 8), format.decode(__x >> 16),
            format.decode(__x >> 24)};
  }

  __nv_fp8x4_storage_t __x;

 private:
  template <typename Pair>
  static unsigned joined(Pair low, Pair high) {
    return Fp8x2<kind>(low).__x | unsigned{Fp8x2<kind>(high).__x} << 16;
  }
};

}  // namespace emulator
}  // namespace cuweld

// They are structs, since programs declare them so without this header.
#define CUWELD_FP8_TYPE(name, Base, kind)      \
  struct name : cuweld::emulator::Base<kind> { \
    using cuweld::emulator::Base<kind>::Base;  \
  };
CUWELD_FP8_TYPE(__nv_fp8_e4m3, Fp8, __NV_E4M3)
CUWELD_FP8_TYPE(__nv_fp8_e5m2, Fp8, __NV_E5M2)
CUWELD_FP8_TYPE(__nv_fp8x2_e4m3, Fp8x2, __NV_E4M3)
CUWELD_FP8_TYPE(__nv_fp8x2_e5m2, Fp8x2, __NV_E5M2)
CUWELD_FP8_TYPE(__nv_fp8x4_e4m3, Fp8x4, __NV_E4M3)
CUWELD_FP8_TYPE(__nv_fp8x4_e5m2, Fp8x4, __NV_E5M2)
#undef CUWELD_FP8_TYPE

#define CUWELD_TO_FP8(name, One, Two, Number, Pair)                                               \
  inline __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(One value, __nv_saturation_t saturation,     \
                                                     __nv_fp8_interpretation_t kind) {            \
    return cuweld::emulator::Fp8Format(kind).encode(Number(value), saturation);                   \
  }                                                                                               \
  inline __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(Two pair, __nv_saturation_t saturation, \
                                                          __nv_fp8_interpretation_t kind) {       \
    return cuweld::emulator::to_fp8_pair(Pair(pair).x, Pair(pair).y, saturation, kind);           \
  }
CUWELD_TO_FP8(float, float, float2, float, float2)
CUWELD_TO_FP8(double, double, double2, double, double2)
CUWELD_TO_FP8(halfraw, __half_raw, __half2_raw, __half, __half2)
CUWELD_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __nv_bfloat16, __nv_bfloat162)
#undef CUWELD_TO_FP8

inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits, __nv_fp8_interpretation_t kind) {
  return __float2half(cuweld::emulator::Fp8Format(kind).decode(bits));
}
inline __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t bits,
                                              __nv_fp8_interpretation_t kind) {
  const cuweld::emulator::Fp8Format format(kind);
  return __floats2half2_rn(format.decode(bits), format.decode(bits >> 8));
}

#endif

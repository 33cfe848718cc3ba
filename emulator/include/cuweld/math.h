// The math functions that CUDA adds to the C library's, and conversions with a rounding mode.
#pragma once

#include <math.h>

#include "rounding.h"

// Declared as newer C libraries declare some of them, and defined in runtime/math.cpp.
#define CUWELD_MATH_FUNCTIONS(X) \
  X(rsqrt)                       \
  X(rcbrt)                       \
  X(sinpi)                       \
  X(cospi) X(erfinv) X(erfcinv) X(erfcx) X(normcdf) X(normcdfinv) X(cyl_bessel_i0) X(cyl_bessel_i1)
#define CUWELD_DECLARE(name)                  \
  extern "C" double name(double x) noexcept;  \
  extern "C" float name##f(float x) noexcept; \
  inline float name(float x) { return name##f(x); }
CUWELD_MATH_FUNCTIONS(CUWELD_DECLARE)
#undef CUWELD_DECLARE

#define CUWELD_FOR_TYPE(T, f)                                                                      \
  inline void sincospi##f(T x, T* sine, T* cosine) { *sine = sinpi##f(x), *cosine = cospi##f(x); } \
  inline T rhypot##f(T x, T y) { return 1 / hypot(double(x), double(y)); }                         \
  inline T norm3d##f(T x, T y, T z) { return hypot(hypot(double(x), double(y)), double(z)); }      \
  inline T norm4d##f(T x, T y, T z, T w) { return hypot(norm3d(x, y, z), double(w)); }             \
  inline T rnorm3d##f(T x, T y, T z) { return 1 / norm3d(x, y, z); }                               \
  inline T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d(x, y, z, w); }                       \
  inline T norm##f(int count, const T* values) {                                                   \
    double length = 0;                                                                             \
    for (int i = 0; i < count; ++i) length = hypot(length, double(values[i]));                     \
    return length;                                                                                 \
  }                                                                                                \
  inline T rnorm##f(int count, const T* values) { return 1 / norm##f(count, values); }
CUWELD_FOR_TYPE(double, )
CUWELD_FOR_TYPE(float, f)
#undef CUWELD_FOR_TYPE
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
inline float exp10(float x) { return exp10f(x); }

// Not templates, so that with `using namespace std` these win over std::min, as CUDA's do.
#define CUWELD_MIN_MAX(min, max, Result, A, B)                          \
  inline Result min(A a, B b) { return (Result)a < (Result)b ? a : b; } \
  inline Result max(A a, B b) { return (Result)a > (Result)b ? a : b; }
#define CUWELD_INTEGER_MIN_MAX(T)                              \
  CUWELD_MIN_MAX(min, max, T, T, T)                            \
  CUWELD_MIN_MAX(min, max, unsigned T, unsigned T, unsigned T) \
  CUWELD_MIN_MAX(min, max, unsigned T, T, unsigned T)          \
  CUWELD_MIN_MAX(min, max, unsigned T, unsigned T, T)
// The first choice is one instruction, and the second is a branch that is easy to predict.
#define CUWELD_REAL_CHOICE(name, sign, Result, A, B) \
  inline Result name(A a, B b) {                     \
    const Result chosen = a sign b ? a : b;          \
    return b != b ? a : chosen;                      \
  }
#define CUWELD_REAL_MIN_MAX(...) \
  CUWELD_REAL_CHOICE(min, <, __VA_ARGS__) CUWELD_REAL_CHOICE(max, >, __VA_ARGS__)
CUWELD_INTEGER_MIN_MAX(int)
CUWELD_INTEGER_MIN_MAX(long)
CUWELD_INTEGER_MIN_MAX(long long)
CUWELD_MIN_MAX(umin, umax, unsigned, unsigned, unsigned)
CUWELD_MIN_MAX(llmin, llmax, long long, long long, long long)
CUWELD_MIN_MAX(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
CUWELD_REAL_MIN_MAX(float, float, float)
CUWELD_REAL_MIN_MAX(double, double, double)
CUWELD_REAL_MIN_MAX(double, float, double)
CUWELD_REAL_MIN_MAX(double, double, float)
#undef CUWELD_REAL_MIN_MAX
#undef CUWELD_REAL_CHOICE
#undef CUWELD_INTEGER_MIN_MAX
#undef CUWELD_MIN_MAX

// The fast approximations are exact here. glibc declares most of their names and defines none.
#define CUWELD_FAST(name) \
  extern "C" inline float __##name(float x) noexcept { return name(x); }
CUWELD_FAST(expf)
CUWELD_FAST(exp10f)
CUWELD_FAST(logf)
CUWELD_FAST(log2f)
CUWELD_FAST(log10f)
CUWELD_FAST(sinf)
CUWELD_FAST(cosf)
CUWELD_FAST(tanf)
CUWELD_FAST(tanhf)
#undef CUWELD_FAST
extern "C" inline float __powf(float x, float y) noexcept { return exp2f(y * log2f(x)); }
extern "C" inline void __sincosf(float x, float* sine, float* cosine) noexcept {
  sincosf(x, sine, cosine);
}
inline float __fdividef(float x, float y) { return x / y; }
inline float fdividef(float x, float y) { return x / y; }
inline float __frsqrt_rn(float x) { return rsqrt(double(x)); }
inline float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

#define CUWELD_ARITHMETIC(mode, operation, ...)              \
  return cuweld::emulator::calculate(cuweld::emulator::mode, \
                                     cuweld::emulator::Arithmetic::operation, __VA_ARGS__)
#define CUWELD_ROUNDED(T, p, fma, mode)                                                \
  inline T __##p##add_##mode(T x, T y) { CUWELD_ARITHMETIC(mode, add, x, y, y); }      \
  inline T __##p##sub_##mode(T x, T y) { CUWELD_ARITHMETIC(mode, add, x, -y, y); }     \
  inline T __##p##mul_##mode(T x, T y) { CUWELD_ARITHMETIC(mode, multiply, x, y, y); } \
  inline T __##p##div_##mode(T x, T y) { CUWELD_ARITHMETIC(mode, divide, x, y, y); }   \
  inline T __##p##rcp_##mode(T x) { CUWELD_ARITHMETIC(mode, divide, T(1), x, x); }     \
  inline T __##p##sqrt_##mode(T x) { CUWELD_ARITHMETIC(mode, root, x, x, x); }         \
  inline T __##fma##_##mode(T x, T y, T z) { CUWELD_ARITHMETIC(mode, fused, x, y, z); }
#define CUWELD_CONVERSIONS(Real, name, Integer, mode)                        \
  template <typename = void>                                                 \
  Integer __##Real##2##name##_##mode(Real x) {                               \
    return cuweld::emulator::to_integer<Integer>(x, cuweld::emulator::mode); \
  }                                                                          \
  template <typename = void>                                                 \
  Real __##name##2##Real##_##mode(Integer x) {                               \
    return cuweld::emulator::to_real<Real>(x, cuweld::emulator::mode);       \
  }
#define CUWELD_FOR_REAL(Real, mode)              \
  CUWELD_CONVERSIONS(Real, int, int, mode)       \
  CUWELD_CONVERSIONS(Real, uint, unsigned, mode) \
  CUWELD_CONVERSIONS(Real, ll, long long, mode)  \
  CUWELD_CONVERSIONS(Real, ull, unsigned long long, mode)
#define CUWELD_FOR_MODE(mode)                                           \
  CUWELD_ROUNDED(float, f, fmaf, mode)                                  \
  CUWELD_ROUNDED(double, d, fma, mode)                                  \
  CUWELD_FOR_REAL(float, mode)                                          \
  CUWELD_FOR_REAL(double, mode)                                         \
  inline float __double2float_##mode(double x) {                        \
    return cuweld::emulator::to_real<float>(x, cuweld::emulator::mode); \
  }
CUWELD_FOR_MODE(rn)
CUWELD_FOR_MODE(rz)
CUWELD_FOR_MODE(ru)
CUWELD_FOR_MODE(rd)
#undef CUWELD_FOR_MODE
#undef CUWELD_FOR_REAL
#undef CUWELD_CONVERSIONS
#undef CUWELD_ROUNDED
#undef CUWELD_ARITHMETIC

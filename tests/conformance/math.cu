#include <cuComplex.h>
#include <math_constants.h>

#include "common.cuh"

__device__ float any_float(int i, int salt) {
  const float edges[] = {0, -0.0f, 0.5f, -1.5f, 2.5f, 3e9f, -1e20f, 16777218.0f};
  return i < 8 ? edges[(i + salt) % 8]
               : static_cast<int>(scramble(2 * i + salt)) / 4096.0f / (1 << i % 16);
}

// Correctly rounded, so every bit must agree.
#define EXACT(...)                                                                 \
  call_with_index<<<2, 128>>>([=] __device__(int i) {                              \
    const float x = any_float(i, 0), y = any_float(i + 8, 1);                      \
    const double wide = x / 3.0;                                                   \
    const long long whole = 1ll * static_cast<int>(scramble(i)) * scramble(i + 1); \
    (void)y, (void)wide, (void)whole;                                              \
    out[i] = __VA_ARGS__;                                                          \
  });                                                                              \
  results.print(#__VA_ARGS__, 0)
#define MODES(name, ...)         \
  EXACT(name##_rn(__VA_ARGS__)); \
  EXACT(name##_rz(__VA_ARGS__)); \
  EXACT(name##_ru(__VA_ARGS__)); \
  EXACT(name##_rd(__VA_ARGS__))

// Right to a few units in the last place, so only the leading digits are shown.
#define CLOSE(digits, ...)                          \
  call_with_index<<<1, 3>>>([=] __device__(int i) { \
    const double x = 0.13 + 0.29 * i;               \
    const float f = x;                              \
    (void)f;                                        \
    out[i] = __VA_ARGS__;                           \
  });                                               \
  finish();                                         \
  printf("%s: %.*g %.*g %.*g\n", #__VA_ARGS__, digits, out[0], digits, out[1], digits, out[2])
#define BOTH(name)    \
  CLOSE(11, name(x)); \
  CLOSE(4, name##f(f))

int main() {
  Results<double> results(256);
  double* out = results;
  MODES(__fadd, x, y);
  MODES(__fmul, x, y);
  MODES(__fdiv, x, y);
  MODES(__fsqrt, fabsf(x));
  MODES(__fmaf, x, y, y);
  MODES(__dsub, wide, y);
  MODES(__dmul, wide, y);
  MODES(__drcp, y);
  MODES(__float2int, x);
  MODES(__float2uint, x);
  MODES(__double2ll, wide);
  MODES(__double2float, wide);
  MODES(__ll2float, whole);
  MODES(__ull2double, whole);
  MODES(__int2float, static_cast<int>(whole));
  EXACT(__saturatef(y) + fminf(x, y) * 2.0 + max(x, y) * 4.0);
  EXACT(rintf(x) + 2.0 * roundf(x) + 4.0 * floorf(x) + fmodf(x, y));
  EXACT(__float2int_rn(CUDART_NAN_F * x) + isnan(CUDART_NAN * x) + 2 * isinf(CUDART_INF_F * y) +
        4 * !!signbit(x));

  BOTH(rsqrt);
  BOTH(rcbrt);
  BOTH(sinpi);
  BOTH(cospi);
  BOTH(erfinv);
  BOTH(erfcinv);
  BOTH(erfcx);
  BOTH(normcdf);
  BOTH(normcdfinv);
  BOTH(cyl_bessel_i0);
  BOTH(cyl_bessel_i1);
  BOTH(exp10);
  BOTH(lgamma);
  BOTH(j0);
  CLOSE(11, norm3d(x, 2, 3) + rhypot(x, 2) + rnorm4d(x, 1, 2, 3) + pow(x, 3));
  CLOSE(4, __expf(f) + __logf(f) + __sinf(f) + __cosf(f) + __powf(f, 2.5f) + __fdividef(1, f));
  CLOSE(4, sizeof(sqrt(f)) + sizeof(abs(f)) + abs(-f) + CUDART_PI_F);
  CLOSE(11, cuCabs(cuCdiv(make_cuDoubleComplex(x, 1),
                          cuCmul(make_cuDoubleComplex(2, x), cuConj(make_cuDoubleComplex(1, 3))))));
}

/* Complex numbers for C and device code. Part of the cuweld emulator. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define CUWELD_COMPLEX(C, T, f)                                                      \
  CUWELD_INLINE C make_##C(T real, T imaginary) {                                    \
    C z = {real, imaginary};                                                         \
    return z;                                                                        \
  }                                                                                  \
  CUWELD_INLINE T cuCreal##f(C z) { return z.x; }                                    \
  CUWELD_INLINE T cuCimag##f(C z) { return z.y; }                                    \
  CUWELD_INLINE T cuCabs##f(C z) { return hypot##f(z.x, z.y); }                      \
  CUWELD_INLINE C cuConj##f(C z) { return make_##C(z.x, -z.y); }                     \
  CUWELD_INLINE C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }     \
  CUWELD_INLINE C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }     \
  CUWELD_INLINE C cuCmul##f(C a, C b) {                                              \
    return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                   \
  }                                                                                  \
  CUWELD_INLINE C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
  CUWELD_INLINE C cuCdiv##f(C a, C b) {                                              \
    const T size = cuCabs##f(b);                                                     \
    const C turned = cuCmul##f(a, make_##C(b.x / size, -b.y / size));                \
    return make_##C(turned.x / size, turned.y / size);                               \
  }
CUWELD_COMPLEX(cuFloatComplex, float, f)
CUWELD_COMPLEX(cuDoubleComplex, double, )
#undef CUWELD_COMPLEX

CUWELD_INLINE cuComplex make_cuComplex(float real, float imaginary) {
  return make_cuFloatComplex(real, imaginary);
}
CUWELD_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
  return make_cuDoubleComplex(z.x, z.y);
}
CUWELD_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return make_cuFloatComplex((float)z.x, (float)z.y);
}

#endif

/* make_float4() and its kin. Part of the cuweld emulator. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

/* clang-format off */
#define CUWELD_MAKE4(name, T, alignment) \
  CUWELD_INLINE name make_##name(T x, T y, T z, T w) { name v = {x, y, z, w}; return v; }
#define CUWELD_MAKE(name, T, alignment)                                                  \
  CUWELD_INLINE name##1 make_##name##1(T x) { name##1 v = {x}; return v; }               \
  CUWELD_INLINE name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; }       \
  CUWELD_INLINE name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; } \
  CUWELD_MAKE4(name##4, T, alignment)
/* clang-format on */

CUWELD_VECTOR_TYPES(CUWELD_MAKE)
CUWELD_WIDE_VECTOR_TYPES(CUWELD_MAKE4)

#endif

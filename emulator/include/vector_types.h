/* The built-in vector types and dim3. Part of the cuweld emulator. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "cuweld/qualifiers.h"

/* X(name, element type, alignment of four) */
#define CUWELD_VECTOR_TYPES(X)         \
  X(char, signed char, 4)              \
  X(uchar, unsigned char, 4)           \
  X(short, short, 8)                   \
  X(ushort, unsigned short, 8)         \
  X(int, int, 16)                      \
  X(uint, unsigned int, 16)            \
  X(long, long, 16)                    \
  X(ulong, unsigned long, 16)          \
  X(longlong, long long, 16)           \
  X(ulonglong, unsigned long long, 16) \
  X(float, float, 16)                  \
  X(double, double, 16)

/* clang-format off */
#define CUWELD_VECTOR4(name, T, alignment) \
  typedef struct __align__(alignment) name { T x, y, z, w; } name;
#define CUWELD_VECTORS(name, T, alignment)                             \
  typedef struct name##1 { T x; } name##1;                             \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2; \
  typedef struct name##3 { T x, y, z; } name##3;                       \
  CUWELD_VECTOR4(name##4, T, alignment)

/* CUDA 13's names for the widest vectors, which state their alignment. */
#define CUWELD_WIDE_VECTOR_TYPES(X)                                                    \
  X(long4_16a, long, 16) X(ulong4_16a, unsigned long, 16) X(double4_16a, double, 16)   \
  X(long4_32a, long, 32) X(ulong4_32a, unsigned long, 32) X(double4_32a, double, 32)   \
  X(longlong4_16a, long long, 16) X(ulonglong4_16a, unsigned long long, 16)            \
  X(longlong4_32a, long long, 32) X(ulonglong4_32a, unsigned long long, 32)
/* clang-format on */

CUWELD_VECTOR_TYPES(CUWELD_VECTORS)
CUWELD_WIDE_VECTOR_TYPES(CUWELD_VECTOR4)

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned int nx = 1, unsigned int ny = 1, unsigned int nz = 1)
      : x(nx), y(ny), z(nz) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#endif

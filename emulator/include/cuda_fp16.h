// The half type, in software. Part of the cuweld emulator.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include <type_traits>

#include "cuweld/small_float_bits.h"

#define CUWELD_ONE __half
#define CUWELD_TWO __half2
#define CUWELD_ONE_RAW __half_raw
#define CUWELD_TWO_RAW __half2_raw
#define CUWELD_BITS cuweld::emulator::SmallFloatBits<10>
#define CUWELD_NAME(a, b) a##half##b
#define CUWELD_PAIR_NAME(a, b) a##half2##b
#include "cuweld/small_float.inc"

inline __half2 __half2half2(__half a) { return {a, a}; }

using half = __half;
using half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;

#endif

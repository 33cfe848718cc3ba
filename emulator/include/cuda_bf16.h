// The bfloat16 type, in software. Part of the cuweld emulator.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include <type_traits>

#include "cuweld/small_float_bits.h"

#define CUWELD_ONE __nv_bfloat16
#define CUWELD_TWO __nv_bfloat162
#define CUWELD_ONE_RAW __nv_bfloat16_raw
#define CUWELD_TWO_RAW __nv_bfloat162_raw
#define CUWELD_BITS cuweld::emulator::SmallFloatBits<7>
#define CUWELD_NAME(a, b) a##bfloat16##b
#define CUWELD_PAIR_NAME(a, b) a##bfloat162##b
#include "cuweld/small_float.inc"

inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#endif

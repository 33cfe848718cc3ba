/* The CUDA runtime with its C++ conveniences. Part of the cuweld emulator. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "library_types.h"
#include "vector_functions.h"

CUWELD_INLINE struct cudaPitchedPtr make_cudaPitchedPtr(void* memory, size_t pitch, size_t width,
                                                        size_t height) {
  struct cudaPitchedPtr result = {memory, pitch, width, height};
  return result;
}

CUWELD_INLINE struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  struct cudaPos result = {x, y, z};
  return result;
}

CUWELD_INLINE struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  struct cudaExtent result = {width, height, depth};
  return result;
}

#ifdef __cplusplus
extern "C++" {
#include "cuweld/runtime_overloads.h"
}
#endif

#ifdef __CUDACC__
/* Programs count on the standard headers that nvcc brings in. */
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <new>
#include <utility>

#include "cuweld/atomics.h"
#include "cuweld/builtin_atomics.h"
#include "cuweld/for_cccl.h"
#include "cuweld/intrinsics.h"
#include "cuweld/kernel.h"
#include "cuweld/loops.h"
#include "cuweld/math.h"
#include "cuweld/meeting.h"
#include "cuweld/textures.h"
#include "cuweld/warp.h"
#ifdef CUWELD_INLINE_PTX
#include "cuweld/ptx.h"
#endif
#endif

#endif

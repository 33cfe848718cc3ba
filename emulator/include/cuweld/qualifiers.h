/* CUDA's qualifiers. In a .cu file they survive preprocessing, for the stand-in nvcc to act on. */
#ifndef CUWELD_QUALIFIERS_H
#define CUWELD_QUALIFIERS_H

#ifndef __CUWELD_EMULATOR__
#define __CUWELD_EMULATOR__ 1
#endif

#ifdef __CUDACC__
#define CUWELD_QUALIFIER(name) name
#else
#define CUWELD_QUALIFIER(name)
#define __launch_bounds__(...)
#endif

#undef __host__
#undef __device__
#undef __global__
#define __host__ CUWELD_QUALIFIER(__host__)
#define __device__ CUWELD_QUALIFIER(__device__)
#define __global__ CUWELD_QUALIFIER(__global__)
#define __shared__ CUWELD_QUALIFIER(__shared__)
#define __constant__ CUWELD_QUALIFIER(__constant__)
#define __managed__ CUWELD_QUALIFIER(__managed__)
#define __grid_constant__ CUWELD_QUALIFIER(__grid_constant__)
#define __maxnreg__(count)
#define __inline_hint__
#define __forceinline__ __inline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

/* Old code must go on building here, so this is a warning even under -Werror. The runtime itself
 * defines the macro as nothing. */
#ifndef CUWELD_REMOVED
#define CUWELD_REMOVED                                                             \
  __attribute__((                                                                  \
      deprecated("CUDA 13 removed this, so its nvcc will refuse it; cuweld check " \
                 "says what to write")))
#ifndef __CUDACC__
#pragma GCC diagnostic warning "-Wdeprecated-declarations"
#endif
#endif

#define CUWELD_INLINE static __inline__ __attribute__((unused))
#ifdef __cplusplus
#define CUWELD_DEFAULT(value) = value
#else
#define CUWELD_DEFAULT(value)
#endif

#endif

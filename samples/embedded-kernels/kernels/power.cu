#include "power.h"

// A constant exponent lets the compiler unroll the loop. NVRTC is given another with -D.
#ifndef EXPONENT
#define EXPONENT POWER_DEFAULT_EXPONENT
#endif

// The driver finds a kernel by its symbol, and extern "C" keeps that the same as its name.
extern "C" __global__ void __launch_bounds__(POWER_THREADS) power(float* x, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float result = 1;
  for (int k = 0; k < EXPONENT; ++k) result *= x[i];
  x[i] = result;
}

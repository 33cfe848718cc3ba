#include "square.h"

static __global__ void square_kernel(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = i * i;
}

extern "C" cudaError_t fill_with_squares(int* values, int n) {
  // Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
  cudaLaunchConfig_t launch = {};
  launch.gridDim = n / 256 + 1;
  launch.blockDim = 256;
  return cudaLaunchKernelEx(&launch, square_kernel, values, n);
}

#include "square.h"

static __global__ void square_kernel(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = i * i;
}

extern "C" cudaError_t fill_with_squares(int* values, int n) {
  square_kernel<<<n / 256 + 1, 256>>>(values, n);
  return cudaGetLastError();
}

#include <cstdio>

__device__ int doubled;
__global__ void twice(int value) { doubled = 2 * value; }

extern "C" int kernel_fails() {
  int result = 0;
  twice<<<1, 1>>>(21);
  cudaMemcpyFromSymbol(&result, doubled, sizeof result);
  if (result != 42) std::printf("error: %s\n", cudaGetErrorString(cudaGetLastError()));
  return result != 42;
}

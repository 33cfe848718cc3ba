#include <cstdio>

#include "fall.h"
#include "gravity.cuh"

static __global__ void fall_kernel(double* heights, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) heights[i] -= gravity(heights[i]) / 2;
}

extern "C" int fall_for_a_second(double* heights, int n) {
  const size_t bytes = n * sizeof(double);
  // Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
  cudaLaunchConfig_t launch = {};
  launch.gridDim = n / 128 + 1;
  launch.blockDim = 128;

  double* on_device = nullptr;
  cudaError_t status = cudaMalloc(&on_device, bytes);
  if (status == cudaSuccess) status = cudaMemcpy(on_device, heights, bytes, cudaMemcpyHostToDevice);
  if (status == cudaSuccess) status = cudaLaunchKernelEx(&launch, fall_kernel, on_device, n);
  if (status == cudaSuccess) status = cudaMemcpy(heights, on_device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  if (status != cudaSuccess) std::fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
  return status;
}

#include <cstdio>

#include "fall.h"
#include "gravity.cuh"

static __global__ void fall_kernel(double* heights, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) heights[i] -= gravity(heights[i]) / 2;
}

extern "C" int fall_for_a_second(double* heights, int n) {
  const size_t bytes = n * sizeof(double);
  double* on_device = nullptr;
  if (cudaMalloc(&on_device, bytes) == cudaSuccess) {
    cudaMemcpy(on_device, heights, bytes, cudaMemcpyHostToDevice);
    fall_kernel<<<n / 128 + 1, 128>>>(on_device, n);
    cudaMemcpy(heights, on_device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(on_device);
  }
  const cudaError_t status = cudaGetLastError();
  if (status != cudaSuccess) std::fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
  return status;
}

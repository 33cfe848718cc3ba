#include "histogram.h"

// Each block counts in shared memory first, where atomics are cheap.
static __global__ void count_kernel(const unsigned char* bytes, size_t n, unsigned* counts) {
  __shared__ unsigned of_block[256];
  of_block[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
    atomicAdd(&of_block[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], of_block[threadIdx.x]);
}

extern "C" int histogram_on_gpu(const unsigned char* bytes, size_t n, unsigned counts[256]) {
  const size_t counts_size = 256 * sizeof(unsigned);
  unsigned* device_counts = nullptr;
  if (cudaMalloc(&device_counts, counts_size + n) != cudaSuccess) return 0;
  auto* device_bytes = reinterpret_cast<unsigned char*>(device_counts + 256);

  // Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
  cudaLaunchConfig_t launch = {};
  launch.gridDim = 512;
  launch.blockDim = 256;
  const bool has_worked =
      cudaMemset(device_counts, 0, counts_size) == cudaSuccess &&
      cudaMemcpy(device_bytes, bytes, n, cudaMemcpyHostToDevice) == cudaSuccess &&
      cudaLaunchKernelEx(&launch, count_kernel, device_bytes, n, device_counts) == cudaSuccess &&
      cudaMemcpy(counts, device_counts, counts_size, cudaMemcpyDeviceToHost) == cudaSuccess;
  cudaFree(device_counts);
  return has_worked;
}

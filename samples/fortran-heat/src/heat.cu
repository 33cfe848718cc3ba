#include "heat.h"

namespace {

constexpr int threads = 256;
constexpr int strip = 4;
constexpr int most_partial_sums = 8192;

// Each thread does `strip` values of j, and reads them all before it writes any.
__global__ void step_kernel(
    const double* __restrict__ u, double* __restrict__ next, int nx, int ny) {
  const int i = blockIdx.x * threads + threadIdx.x;
  const int first = blockIdx.y * strip + 1;
  if (i == 0 || i >= nx - 1) return;
  double line[strip + 2];
  for (int k = 0; k < strip + 2; ++k)
    line[k] = u[i + static_cast<size_t>(nx) * min(first + k - 1, ny - 1)];
  for (int k = 0; k < strip && first + k < ny - 1; ++k) {
    const size_t at = i + static_cast<size_t>(nx) * (first + k);
    next[at] = (u[at - 1] + u[at + 1] + line[k] + line[k + 2]) / 4;
  }
}

// Thread 0 gets the sum over the block.
__device__ double block_sum(double value) {
  __shared__ double of_warp[threads / 32];
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  for (int warp = 1; threadIdx.x == 0 && warp < threads / 32; ++warp) value += of_warp[warp];
  return value;
}

// Two kernels, where atomicAdd would need one, so that every run adds in the same order.
__device__ double partial_sums[most_partial_sums];
__device__ double total;

__global__ void squares_kernel(const double* a, const double* b, size_t n) {
  constexpr size_t chunk = threads * strip;
  double sum = 0;
  for (size_t first = blockIdx.x * chunk + threadIdx.x; first < n; first += gridDim.x * chunk) {
    for (int k = 0; k < strip; ++k) {
      const size_t i = first + k * threads;
      const double difference = i < n ? a[i] - b[i] : 0;
      sum += difference * difference;
    }
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) partial_sums[blockIdx.x] = sum;
}

__global__ void total_kernel(int count) {
  double sum = 0;
  for (int i = threadIdx.x; i < count; i += threads) sum += partial_sums[i];
  sum = block_sum(sum);
  if (threadIdx.x == 0) total = sum;
}

}  // namespace

extern "C" cudaError_t heat_step(const double* u, double* next, int nx, int ny) {
  if (nx < 3 || ny < 3) return cudaSuccess;
  const dim3 grid((nx + threads - 1) / threads, (ny - 2 + strip - 1) / strip);
  step_kernel<<<grid, threads>>>(u, next, nx, ny);
  return cudaGetLastError();
}

extern "C" cudaError_t heat_residual(const double* a, const double* b, size_t n, double* result) {
  const size_t chunks = n / (threads * strip) + 1;
  const int blocks = chunks < most_partial_sums ? static_cast<int>(chunks) : most_partial_sums;
  squares_kernel<<<blocks, threads>>>(a, b, n);
  total_kernel<<<1, threads>>>(blocks);
  const cudaError_t status = cudaGetLastError();
  return status != cudaSuccess ? status : cudaMemcpyFromSymbol(result, total, sizeof *result);
}

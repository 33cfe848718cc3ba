#include "heat.h"

#include <map>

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
__global__ void squares_kernel(const double* a, const double* b, size_t n, double* partial_sums) {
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

__global__ void total_kernel(const double* partial_sums, int count, double* total) {
  double sum = 0;
  for (int i = threadIdx.x; i < count; i += threads) sum += partial_sums[i];
  sum = block_sum(sum);
  if (threadIdx.x == 0) *total = sum;
}

// Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
template <typename Kernel, typename... Arguments>
cudaError_t launch(Kernel kernel, dim3 grid, Arguments... arguments) {
  cudaLaunchConfig_t configuration = {};
  configuration.gridDim = grid;
  configuration.blockDim = threads;
  return cudaLaunchKernelEx(&configuration, kernel, arguments...);
}

// Room for the partial sums and the total. It is kept, since cudaMalloc takes longer than the sum.
struct Scratch {
  double* sums = nullptr;
  ~Scratch() { cudaFree(sums); }
};

}  // namespace

extern "C" cudaError_t heat_step(const double* u, double* next, int nx, int ny) {
  if (nx < 3 || ny < 3) return cudaSuccess;
  const dim3 grid((nx + threads - 1) / threads, (ny - 2 + strip - 1) / strip);
  return launch(step_kernel, grid, u, next, nx, ny);
}

extern "C" cudaError_t heat_residual(const double* a, const double* b, size_t n, double* result) {
  // A call waits for its result, so calls cannot clash if each host thread has its own scratch.
  thread_local std::map<int, Scratch> of_device;
  int device = 0;
  cudaError_t status = cudaGetDevice(&device);
  double*& sums = of_device[device].sums;
  if (status == cudaSuccess && sums == nullptr) {
    status = cudaMalloc(&sums, (most_partial_sums + 1) * sizeof(double));
  }
  if (status != cudaSuccess) return status;

  const size_t chunks = n / (threads * strip) + 1;
  const int blocks = chunks < most_partial_sums ? static_cast<int>(chunks) : most_partial_sums;
  double* total = sums + most_partial_sums;
  status = launch(squares_kernel, blocks, a, b, n, sums);
  if (status == cudaSuccess) status = launch(total_kernel, 1, sums, blocks, total);
  if (status != cudaSuccess) return status;
  return cudaMemcpy(result, total, sizeof *result, cudaMemcpyDeviceToHost);
}

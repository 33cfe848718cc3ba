// The samples' kernels beside the best that the toolkit has. scripts/test-on-gpu builds and runs
// it.

#include <nppi.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <algorithm>
#include <cstdio>
#include <cub/cub.cuh>

#include "filter.hpp"
#include "gpu_timing.cuh"
#include "heat.h"
#include "transpose.h"

void require(NppStatus status) {
  if (status != NPP_SUCCESS) throw std::runtime_error("NPP failed");
}

template <typename T, typename Row, typename Column>
void compare_filter(const char* type, int radius, Row row, Column column) {
  const int side = 8192, taps = 2 * radius + 1;
  DeviceImage<T> in(side, side), between(side, side), out(side, side);
  in.upload(std::vector<T>(side * side, 7));
  const SeparableFilter filter = SeparableFilter::gaussian(radius);
  float* weights = nullptr;
  check(cudaMalloc(&weights, taps * sizeof(float)));
  check(cudaMemcpy(weights, filter.taps().data(), taps * sizeof(float), cudaMemcpyHostToDevice));

  cudaDeviceProp gpu;
  check(cudaGetDeviceProperties(&gpu, 0));
  const NppStreamContext context{nullptr,
                                 0,
                                 gpu.multiProcessorCount,
                                 gpu.maxThreadsPerMultiProcessor,
                                 gpu.maxThreadsPerBlock,
                                 gpu.sharedMemPerBlock,
                                 gpu.major,
                                 gpu.minor};
  // These do not handle edges, so NPP gets the inside of the image only.
  const int step = in.view().stride * sizeof(T);
  const size_t inset = 32 * in.view().stride + 32;
  const NppiSize inside{side - 64, side - 64};
  char title[80];
  std::snprintf(title, sizeof title, "filter, %s, %d taps, against NPP", type, taps);
  compare(
      title, [&] { filter.apply(in, out); },
      [&] {
        require(row(in.view().pixels + inset, step, between.view().pixels + inset, step, inside,
                    weights, taps, radius, context));
        require(column(between.view().pixels + inset, step, out.view().pixels + inset, step, inside,
                       weights, taps, radius, context));
      });
}

struct SquaredDifference {
  const double *a, *b;
  __host__ __device__ double operator()(int i) const { return (a[i] - b[i]) * (a[i] - b[i]); }
};

int main() {
  const int nx = 16384, ny = 8192, n = nx * ny;
  const size_t bytes = n * sizeof(double);
  double *a, *b, *sum, result;
  check(cudaMalloc(&a, 2 * bytes));
  check(cudaMalloc(&sum, sizeof *sum));
  check(cudaMemset(a, 1, 2 * bytes));
  b = a + n;
  const auto copy = [&] { cudaMemcpyAsync(b, a, bytes, cudaMemcpyDeviceToDevice); };

  const matrix from{reinterpret_cast<float*>(a), nx * sizeof(float), nx, nx};
  const matrix to{reinterpret_cast<float*>(b), nx * sizeof(float), nx, nx};
  compare("transpose, against a copy", [&] { check(transpose(from, to, nullptr)); }, copy);
  compare("stencil, against a copy", [&] { check(heat_step(a, b, nx, ny)); }, copy);

  const auto squares =
      thrust::make_transform_iterator(thrust::make_counting_iterator(0), SquaredDifference{a, b});
  size_t scratch_bytes = 1 << 24;
  void* scratch = nullptr;
  check(cudaMalloc(&scratch, scratch_bytes));
  const auto residual = [&] { check(heat_residual(a, b, n, &result)); };
  const auto cub_sum = [&](auto values, int count) {
    return [=, &result, &scratch_bytes] {
      check(cub::DeviceReduce::Sum(scratch, scratch_bytes, values, sum, count));
      check(cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost));
    };
  };
  compare("residual, against the same in CUB", residual, cub_sum(squares, n));
  compare("residual, against CUB's plain sum of as many bytes", residual, cub_sum(a, 2 * n));

  for (const int radius : {2, 4, 8}) {
    compare_filter<float>("float", radius, nppiFilterRow_32f_C1R_Ctx, nppiFilterColumn_32f_C1R_Ctx);
    compare_filter<Npp8u>("8-bit", radius, nppiFilterRow32f_8u_C1R_Ctx,
                          nppiFilterColumn32f_8u_C1R_Ctx);
  }
}

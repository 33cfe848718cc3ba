#include "cases.hpp"

#define KERNEL __global__ void
#define GLOBAL
#define SHARED __shared__
#define BARRIER __syncthreads()
#define THREAD(name, axis) threadIdx.name
#define BLOCK(name, axis) blockIdx.name
#define SIZE(name, axis) blockDim.name
#include "kernels.inc"

__global__ void barriers(int count) {
  for (int i = 0; i < count; ++i) __syncthreads();
}

int main(int argc, char** argv) {
  const Settings settings(argc, argv);
  void (*const kernels[])(const float*, float*, int) = {saxpy, stencil, tree_sum, matmul,
                                                        shuffle_sum};
  auto* kernel = kernels;
  for (const Case& one : settings.cases()) {
    std::vector<float> values = input_for(one);
    const size_t bytes = one.side * one.side * sizeof(float);
    float *in, *out;
    cudaMalloc(&in, 2 * bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, values.data(), 2 * bytes, cudaMemcpyHostToDevice);
    cudaMemset(out, 0, bytes);
    const double seconds = settings.best_time([&] {
      (*kernel)<<<dim3(one.blocks(0), one.blocks(1)), dim3(one.block[0], one.block[1])>>>(in, out,
                                                                                          one.side);
      cudaDeviceSynchronize();
    });
    values.resize(values.size() / 2);
    cudaMemcpy(values.data(), out, bytes, cudaMemcpyDeviceToHost);
    report(one, seconds, values);
    cudaFree(in);
    cudaFree(out);
    ++kernel;
  }
  const int count = 1000 / settings.shrink;
  const double seconds = settings.best_time([&] { barriers<<<16, 256>>>(count); });
  std::printf("barrier %g 0\n", seconds / (16.0 * 256 * count));
}

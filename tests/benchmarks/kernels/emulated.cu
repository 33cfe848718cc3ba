#include "cases.hpp"

#define KERNEL __global__ void
#define GLOBAL
#define SHARED __shared__
#define BARRIER __syncthreads()
#define THREAD(name, axis) threadIdx.name
#define BLOCK(name, axis) blockIdx.name
#define SIZE(name, axis) blockDim.name
#define BLOCKS(name, axis) gridDim.name
#define ATOMIC_ADD atomicAdd
#include "kernels.inc"

int main(int argc, char** argv) {
  const Settings settings(argc, argv);
#define ADDRESS(name, ...) reinterpret_cast<const void*>(name),
  const void* const kernels[] = {FOR_EACH_CASE(ADDRESS)};
  auto* kernel = kernels;
  for (Case& one : settings.cases()) {
    std::vector<unsigned> values = input_for(one);
    const size_t bytes = one.side * one.side * sizeof(unsigned);
    void *in, *out;
    cudaMalloc(&in, 2 * bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, values.data(), 2 * bytes, cudaMemcpyHostToDevice);
    cudaMemset(out, 0, bytes);
    void* arguments[] = {&in, &out, &one.side};
    const double seconds = settings.best_time([&] {
      cudaLaunchKernel(*kernel, dim3(one.blocks(0), one.blocks(1)),
                       dim3(one.block[0], one.block[1]), arguments);
      cudaDeviceSynchronize();
    });
    values.resize(values.size() / 2);
    cudaMemcpy(values.data(), out, bytes, cudaMemcpyDeviceToHost);
    report(one, seconds, values);
    cudaFree(in);
    cudaFree(out);
    ++kernel;
  }
}

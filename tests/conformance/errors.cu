#include <thread>

#include "common.cuh"

__global__ void nothing() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void with_shared(int* out) {
  __shared__ int tile[1024];
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (out != nullptr) *out = tile[1023 - threadIdx.x];
}

#define LAUNCH(...) \
  __VA_ARGS__;      \
  printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError()))

int main() {
  LAUNCH(nothing<<<0, 1>>>());
  LAUNCH(nothing<<<1, 0>>>());
  LAUNCH(nothing<<<1, 1024>>>());
  LAUNCH(nothing<<<1, 1025>>>());
  LAUNCH(nothing<<<1, dim3(32, 33)>>>());
  LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
  LAUNCH(nothing<<<dim3(1, 65535), 1>>>());
  LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
  LAUNCH(nothing<<<0x80000000, 1>>>());
  LAUNCH(nothing<<<1, 1, 49152>>>());
  LAUNCH(nothing<<<1, 1, 49153>>>());
  LAUNCH(bounded<<<1, 129>>>());
  LAUNCH(with_shared<<<1, 1024, 45057>>>(nullptr));
  SHOW(cudaFuncSetAttribute(with_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 90000));
  LAUNCH(with_shared<<<1, 1024, 90000>>>(nullptr));
  SHOW(cudaFuncSetAttribute(with_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));

  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, with_shared));
  printf("shared %zu, dynamic %d\n", attributes.sharedSizeBytes,
         attributes.maxDynamicSharedSizeBytes);
  OK(cudaFuncGetAttributes(&attributes, bounded));
  printf("threads %d\n", attributes.maxThreadsPerBlock);
  int blocks = 0, grid = 0, block = 0;
  for (int threads = 32; threads <= 2048; threads *= 4) {
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, threads, 0));
    printf("%d blocks of %d\n", blocks, threads);
  }
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
  printf("best block %d\n", block);

  SHOW(cudaSetDevice(99));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaPeekAtLastError());
  std::thread([] { SHOW(cudaGetLastError()); }).join();
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaSetDevice(-1));
  nothing<<<1, 1>>>();
  SHOW(cudaGetLastError());
  SHOW(cudaGetDeviceCount(nullptr));
  SHOW(cudaLaunchKernel(static_cast<const void*>(nullptr), 1, 1, nullptr, 0, nullptr));

  const int codes[] = {0,   1,   2,   9,   13,  21,  35,  98,  100, 101,
                       209, 400, 600, 700, 701, 710, 716, 719, 999, 12345};
  for (int code : codes) {
    const auto error = static_cast<cudaError_t>(code);
    printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
  }
}

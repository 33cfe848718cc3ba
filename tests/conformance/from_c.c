// The runtime from C, with the numbers and layouts that Fortran and Python bindings hard-code.
#include <cuda_runtime_api.h>
#include <stddef.h>
#include <stdio.h>

#define NUMBER(value) printf(#value " = %ld\n", (long)(value))

int main(void) {
  struct cudaDeviceProp device;
  int value = 0, copy = 0;
  void* memory = NULL;
  NUMBER(cudaGetDeviceProperties(&device, 0));
  NUMBER(device.warpSize);
  NUMBER(device.maxThreadsPerBlock);
  NUMBER(device.maxThreadsDim[2]);
  NUMBER(device.maxGridSize[0]);
  NUMBER(device.sharedMemPerBlock);
  NUMBER(device.totalConstMem);
  NUMBER(device.major >= 8 && device.managedMemory && device.unifiedAddressing);
  NUMBER(cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0));
  NUMBER(value == device.multiProcessorCount);
  NUMBER(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 7));
  NUMBER(cudaMalloc(&memory, sizeof value));
  NUMBER(cudaMemset(memory, 1, sizeof value));
  NUMBER(cudaMemcpy(&copy, memory, sizeof copy, cudaMemcpyDeviceToHost));
  NUMBER(copy);
  NUMBER(cudaFree(memory));
  NUMBER(sizeof device);
  NUMBER(offsetof(struct cudaDeviceProp, major));
  NUMBER(offsetof(struct cudaDeviceProp, l2CacheSize));
  NUMBER(sizeof(struct cudaMemcpy3DParms));
  NUMBER(sizeof(struct cudaResourceDesc));
  NUMBER(sizeof(struct cudaTextureDesc));
  NUMBER(sizeof(struct cudaPointerAttributes));
  NUMBER(sizeof(struct cudaFuncAttributes));
  NUMBER(cudaDevAttrComputeCapabilityMajor);
  NUMBER(cudaLimitMallocHeapSize);
  NUMBER(cudaMemcpyDefault);
  return 0;
}

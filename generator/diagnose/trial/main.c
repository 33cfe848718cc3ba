#include <cuda_runtime_api.h>

int kernel_fails(void);

int main(void) { return kernel_fails() || cudaDeviceSynchronize() != cudaSuccess; }

#include <stdio.h>

#include "square.h"

enum { n = 1000 };

int main(void) {
  int squares[n] = {0};
  int* on_device = NULL;
  cudaError_t status = cudaMalloc((void**)&on_device, sizeof squares);
  if (status == cudaSuccess) status = fill_with_squares(on_device, n);
  if (status == cudaSuccess)
    status = cudaMemcpy(squares, on_device, sizeof squares, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  if (status != cudaSuccess) fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));

  int right = 0;
  for (int i = 0; i < n; ++i) right += squares[i] == i * i;
  printf("%d of %d squares match\n", right, n);
  return right != n;
}

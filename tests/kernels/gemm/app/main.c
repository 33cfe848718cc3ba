#include "gemm/cuda_check.h"
#include "gemm/multiply.h"

enum { m = 67, n = 131, k = 45 };
static float a[m][k], b[k][n], c[m][n];

static float* on_device(const void* values, size_t bytes) {
  float* copy = NULL;
  CUDA_CHECK(cudaMalloc((void**)&copy, bytes));
  CUDA_CHECK(cudaMemcpy(copy, values, bytes, cudaMemcpyHostToDevice));
  return copy;
}

int main(void) {
  for (int p = 0; p < k; ++p) {
    for (int i = 0; i < m; ++i) a[i][p] = (float)((i + 2 * p) % 5);
    for (int j = 0; j < n; ++j) b[p][j] = (float)((3 * j + p) % 7);
  }
  float* arrays[] = {on_device(a, sizeof a), on_device(b, sizeof b), on_device(c, sizeof c)};
  CUDA_CHECK(gemm_multiply(arrays[0], arrays[1], arrays[2], m, n, k, NULL));
  CUDA_CHECK(cudaMemcpy(c, arrays[2], sizeof c, cudaMemcpyDeviceToHost));
  for (int i = 0; i < 3; ++i) CUDA_CHECK(cudaFree(arrays[i]));

  int right = 0;
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < n; ++j) {
      float sum = 0;
      for (int p = 0; p < k; ++p) sum += a[i][p] * b[p][j];
      right += c[i][j] == sum;
    }
  }
  printf("%d of %d elements are right\n", right, m * n);
  return right != m * n;
}

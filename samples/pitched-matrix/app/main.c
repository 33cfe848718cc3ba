#include <stdio.h>
#include <stdlib.h>

#include "transpose.h"

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
    exit(EXIT_FAILURE);
  }
}

static struct matrix allocate(int rows, int columns) {
  struct matrix m = {NULL, 0, rows, columns};
  check(cudaMallocPitch((void**)&m.data, &m.pitch, columns * sizeof(float), rows));
  return m;
}

static int transposes(int rows, int columns) {
  float* host = malloc(sizeof(float) * rows * columns);
  if (host == NULL) return 0;
  for (int i = 0; i < rows * columns; ++i) host[i] = (float)i;

  // On the host the rows are packed, so their pitch is their width.
  const size_t in_width = columns * sizeof(float), out_width = rows * sizeof(float);
  const struct matrix in = allocate(rows, columns), out = allocate(columns, rows);
  check(cudaMemcpy2D(in.data, in.pitch, host, in_width, in_width, rows, cudaMemcpyHostToDevice));
  check(transpose(in, out, NULL));
  check(cudaMemcpy2D(
      host, out_width, out.data, out.pitch, out_width, columns, cudaMemcpyDeviceToHost));
  check(cudaFree(in.data));
  check(cudaFree(out.data));

  int right = 0;
  for (int i = 0; i < rows * columns; ++i)
    right += host[i] == (float)(i % rows * columns + i / rows);
  free(host);
  printf("%d x %d, pitch %zu: %d elements match\n", rows, columns, in.pitch, right);
  return right == rows * columns;
}

int main(void) {
  const int all_right =
      transposes(1, 1) && transposes(1, 300) && transposes(64, 128) && transposes(1001, 333);
  return all_right ? EXIT_SUCCESS : EXIT_FAILURE;
}

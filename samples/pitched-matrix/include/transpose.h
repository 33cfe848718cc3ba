#ifndef TRANSPOSE_H
#define TRANSPOSE_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// Floats in device memory, row by row. `pitch` is the distance between rows, in bytes.
struct matrix {
  float* data;
  size_t pitch;
  int rows, columns;
};

// Queues the transpose on `stream`. `out` must have as many rows as `in` has columns, and the
// reverse.
cudaError_t transpose(struct matrix in, struct matrix out, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif

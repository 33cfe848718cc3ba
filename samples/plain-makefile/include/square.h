#ifndef SQUARE_H
#define SQUARE_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sets element i of an array in device memory to i * i.
cudaError_t fill_with_squares(int* values, int n);

#ifdef __cplusplus
}
#endif

#endif

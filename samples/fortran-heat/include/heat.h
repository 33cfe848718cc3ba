#ifndef HEAT_H
#define HEAT_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// One Jacobi step on the inner points of u(nx, ny). Both arrays are in device memory.
cudaError_t heat_step(const double* u, double* next, int nx, int ny);

// The sum of (a - b)^2 over n elements of device memory. `result` is on the host.
cudaError_t heat_residual(const double* a, const double* b, size_t n, double* result);

#ifdef __cplusplus
}
#endif

#endif

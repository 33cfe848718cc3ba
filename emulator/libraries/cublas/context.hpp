#pragma once

#include "cuweld/cublas_types.h"
#include "driver_types.h"

/// A handle is checked only for null. A table of handles would not be shared by a program and its
/// libraries, which each have their own copy of this code and may pass handles to each other.
struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t atomics_mode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;
  int multiprocessor_target = 0;
};

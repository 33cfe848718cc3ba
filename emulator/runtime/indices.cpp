// The only part of the runtime with debug information, so that gdb knows these variables' types.

#include "vector_types.h"

extern "C" {
__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread dim3 blockDim;
__thread dim3 gridDim;
}

// CCCL would add the 8-, 6- and 4-bit floats if it found their headers, even those of a real
// toolkit. Turning off the first turns off all three. The second name is that of CCCL 2.8.
#pragma GCC system_header
#define CCCL_DISABLE_NVFP8_SUPPORT
#define _CCCL_DISABLE_NVFP8_SUPPORT
// Its functions are NVIDIA's compiler's own.
#define CCCL_DISABLE_FLOAT128_SUPPORT

#include_next <cuda/std/__cccl/extended_data_types.h>

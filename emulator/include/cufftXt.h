/* cuFFT's calls that take the types of the data as arguments. Part of the cuweld emulator, which
   has neither callbacks nor transforms over several GPUs. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cufft.h"

#ifdef __cplusplus
extern "C" {
#endif

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                                long long istride, long long idist, cudaDataType inputType,
                                long long* onembed, long long ostride, long long odist,
                                cudaDataType outputType, long long batch, size_t* workSize,
                                cudaDataType executionType);
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                               long long istride, long long idist, cudaDataType inputType,
                               long long* onembed, long long ostride, long long odist,
                               cudaDataType outputType, long long batch, size_t* workSize,
                               cudaDataType executionType);
cufftResult cufftXtExec(cufftHandle plan, void* input, void* output, int direction);

#ifdef __cplusplus
}
#endif

#endif

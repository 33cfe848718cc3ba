// .clangd puts this before every .cu file, in place of clang's search for a toolkit, which would
// need an absolute path. The toolkit's headers come from the build's own include folders.
#pragma once

// clang's texture functions are written for types that CUDA 12 removed.
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
#include <__clang_cuda_runtime_wrapper.h>

// What clang turns <<<...>>> into when it does not know the toolkit's version.
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

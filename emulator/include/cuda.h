/* Many programs include this and use none of it. The cuweld emulator has no driver API. */
#ifndef __cuda_cuda_h_emulated__
#define __cuda_cuda_h_emulated__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

#endif

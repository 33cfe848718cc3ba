/* The name from before CUDA 12.9. Part of the cuweld emulator. */
#include "nvtx3/nvToolsExt.h"

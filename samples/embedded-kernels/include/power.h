// What the kernel and the program must agree on. C, nvcc and NVRTC all read it.
#pragma once

#define POWER_THREADS 256
#define POWER_DEFAULT_EXPONENT 2

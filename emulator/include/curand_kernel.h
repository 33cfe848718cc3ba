// cuRAND's device API. It needs no library but the runtime. Part of the cuweld emulator.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"
#include "curand_discrete.h"
#include "curand_lognormal.h"
#include "curand_normal.h"
#include "curand_poisson.h"
#include "curand_uniform.h"

#endif

// Asynchronous copies from global to shared memory. Part of the cuweld emulator.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include "cuda_awbarrier_primitives.h"

inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  if (zeros > bytes) cuweld::emulator::trap();
  cuweld::emulator::copy_async(to, from, bytes, bytes - zeros);
}

inline void __pipeline_commit() { cuweld::emulator::commit_copies(); }

// A GPU leaves eight groups under way at most.
inline void __pipeline_wait_prior(size_t groups_left) {
  cuweld::emulator::wait_for_copies(groups_left < 8 ? groups_left : 8);
}

inline void __pipeline_arrive_on(__mbarrier_t* barrier) {
  cuweld::emulator::SplitBarrier(barrier).arrive_after_copies(false);
}

#endif

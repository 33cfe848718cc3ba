// Barriers at which arriving and waiting are separate steps. Part of the cuweld emulator.
#ifndef _CUDA_AWBARRIER_PRIMITIVES_H_
#define _CUDA_AWBARRIER_PRIMITIVES_H_

#include <stdint.h>

#include "cuweld/split_barriers.h"

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

constexpr uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }

inline void __mbarrier_init(__mbarrier_t* barrier, uint32_t expected_count) {
  cuweld::emulator::SplitBarrier(barrier).start(expected_count);
}
inline void __mbarrier_inval(__mbarrier_t*) {}

inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return cuweld::emulator::SplitBarrier(barrier).arrive(1, false);
}
inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return cuweld::emulator::SplitBarrier(barrier).arrive(1, true);
}
inline uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return cuweld::emulator::SplitBarrier::pending_before(token);
}

inline bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token,
                                 cuweld::emulator::Site site = {}) {
  return cuweld::emulator::SplitBarrier(barrier).has_passed(token, site);
}
inline bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity,
                                        cuweld::emulator::Site site = {}) {
  return cuweld::emulator::SplitBarrier(barrier).has_passed_parity(parity, site);
}

// The time is only the most that these may wait.
inline bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token,
                                uint32_t /*nanoseconds*/, cuweld::emulator::Site site = {}) {
  return __mbarrier_test_wait(barrier, token, site);
}
inline bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity, uint32_t /*nanoseconds*/,
                                       cuweld::emulator::Site site = {}) {
  return __mbarrier_test_wait_parity(barrier, parity, site);
}

#endif

// The class for barriers that came before cuda::barrier. Part of the cuweld emulator.
#ifndef _CUDA_AWBARRIER_H_
#define _CUDA_AWBARRIER_H_

#include "cuda_awbarrier_primitives.h"

namespace nvcuda {
namespace experimental {

class awbarrier {
  using Site = cuweld::emulator::Site;

 public:
  class arrival_token {
   public:
    arrival_token() = default;
    uint32_t pending_count() const { return __mbarrier_token_pending_count(token_); }

   private:
    friend awbarrier;
    explicit arrival_token(__mbarrier_token_t token) : token_(token) {}
    __mbarrier_token_t token_;
  };

  awbarrier() = default;
  awbarrier(const awbarrier&) = delete;
  awbarrier& operator=(const awbarrier&) = delete;

  static constexpr uint32_t(max)() { return __mbarrier_maximum_count(); }

  arrival_token arrive() { return arrival_token(__mbarrier_arrive(&barrier_)); }
  arrival_token arrive_and_drop() { return arrival_token(__mbarrier_arrive_and_drop(&barrier_)); }

  bool try_wait(arrival_token token, uint32_t nanoseconds, Site site = {}) {
    return __mbarrier_try_wait(&barrier_, token.token_, nanoseconds, site);
  }
  bool try_wait_parity(bool parity, uint32_t nanoseconds, Site site = {}) {
    return __mbarrier_try_wait_parity(&barrier_, parity, nanoseconds, site);
  }
  bool timed_wait(arrival_token token, uint32_t cycles, Site site = {}) {
    return try_wait(token, cycles, site);
  }
  bool timed_wait_parity(bool parity, uint32_t cycles, Site site = {}) {
    return try_wait_parity(parity, cycles, site);
  }

  void wait(arrival_token token, Site site = {}) {
    while (!try_wait(token, 0, site)) {
    }
  }
  void arrive_and_wait(Site site = {}) { wait(arrive(), site); }

 private:
  friend class pipeline;
  friend void init(awbarrier* barrier, uint32_t expected_count);
  friend void inval(awbarrier* barrier);

  __mbarrier_t barrier_;
};

inline void init(awbarrier* barrier, uint32_t expected_count) {
  __mbarrier_init(&barrier->barrier_, expected_count);
}
inline void inval(awbarrier* barrier) { __mbarrier_inval(&barrier->barrier_); }

}  // namespace experimental
}  // namespace nvcuda

#endif

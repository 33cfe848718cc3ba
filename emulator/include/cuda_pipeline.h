// The class for asynchronous copies that came before cuda::pipeline. Part of the cuweld emulator.
#ifndef _CUDA_PIPELINE_H_
#define _CUDA_PIPELINE_H_

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

namespace nvcuda {
namespace experimental {

class pipeline {
 public:
  pipeline() {}
  pipeline(const pipeline&) = delete;
  pipeline& operator=(const pipeline&) = delete;

  // Returns the number of the batch.
  size_t commit() {
    __pipeline_commit();
    return batches_++;
  }
  void commit_and_wait() {
    commit();
    wait_prior<0>();
  }
  void wait(size_t batch) { __pipeline_wait_prior(batch < batches_ ? batches_ - batch - 1 : 0); }
  template <unsigned batches_left>
  void wait_prior() {
    __pipeline_wait_prior(batches_left);
  }

  void arrive_on(awbarrier& barrier) { __pipeline_arrive_on(&barrier.barrier_); }
  // For a cuda::barrier of a block, which is such a word too.
  template <typename Barrier, typename = typename Barrier::arrival_token>
  void arrive_on(Barrier& barrier) {
    static_assert(sizeof barrier == sizeof(__mbarrier_t), "the barrier must have a block's scope");
    __pipeline_arrive_on(reinterpret_cast<__mbarrier_t*>(&barrier));
  }

 private:
  size_t batches_ = 0;
};

template <size_t length, typename T>
auto segment(T* first) -> T (*)[length] {
  return reinterpret_cast<T(*)[length]>(first);
}

template <typename T>
void memcpy_async(T& to, const T& from, pipeline&) {
  to = from;
}

// What the source lacks is filled with zeros.
template <typename T, size_t to_length, size_t from_length>
void memcpy_async(T (*to)[to_length], const T (*from)[from_length], pipeline&) {
  static_assert(sizeof *to == 4 || sizeof *to == 8 || sizeof *to == 16,
                "an asynchronous copy writes 4, 8 or 16 bytes");
  static_assert(from_length <= to_length, "the source must be no longer than the destination");
  __pipeline_memcpy_async(to, from, sizeof *to, sizeof *to - sizeof *from);
}

}  // namespace experimental
}  // namespace nvcuda

#endif

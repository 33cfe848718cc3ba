// Copies by a whole group. Each thread does its share at once, and wait() is a barrier.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
namespace cooperative_groups {
namespace __v1 {

template <typename Group, typename T>
void memcpy_async(const Group& group, T* to, const T* from, size_t bytes) {
  const size_t share = (bytes + group.size() - 1) / group.size();
  const size_t first = share * group.thread_rank();
  if (first < bytes)
    memcpy((char*)to + first, (const char*)from + first, min(share, bytes - first));
}

template <typename Group, typename T>
void memcpy_async(const Group& group, T* to, size_t to_count, const T* from, size_t from_count) {
  memcpy_async(group, to, from, min(to_count, from_count) * sizeof(T));
}

template <typename Group>
void wait(const Group& group, CUWELD_SITE) {
  group.sync(site);
}

template <unsigned stages, typename Group>
void wait_prior(const Group& group, CUWELD_SITE) {
  group.sync(site);
}

}  // namespace __v1
}  // namespace cooperative_groups
#endif

// Reductions over tiles and coalesced groups.
#pragma once

#include "scan.h"

#ifdef __CUDACC__
namespace cooperative_groups {
namespace __v1 {

template <typename T, typename Operation>
auto reduce(const details::Subgroup& group, T value, Operation operation, CUWELD_SITE)
    -> decltype(operation(value, value)) {
  if ((group.size() & (group.size() - 1)) != 0) {
    return group.shfl(inclusive_scan(group, value, operation, site), group.size() - 1, site);
  }
  for (unsigned bit = group.size() / 2; bit > 0; bit /= 2) {
    value = operation(value, group.shfl_xor(value, bit, site));
  }
  return value;
}

template <typename Atomic, typename T, typename Operation>
void reduce_update_async(const details::Subgroup& group, Atomic&& total, T value,
                         Operation operation, CUWELD_SITE) {
  value = reduce(group, value, operation, site);
  if (group.thread_rank() == 0) details::update(total, value, operation);
}

template <typename Atomic, typename T, typename Operation>
auto reduce_store_async(const details::Subgroup& group, Atomic&& result, T value,
                        Operation operation, CUWELD_SITE) -> decltype(result.store(value)) {
  value = reduce(group, value, operation, site);
  if (group.thread_rank() == 0) result.store(value);
}
template <typename Result, typename T, typename Operation>
void reduce_store_async(const details::Subgroup& group, Result* result, T value,
                        Operation operation, CUWELD_SITE) {
  value = reduce(group, value, operation, site);
  if (group.thread_rank() == 0) *result = value;
}

}  // namespace __v1
}  // namespace cooperative_groups
#endif

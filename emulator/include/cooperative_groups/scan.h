// Scans over tiles and coalesced groups, and the operations that they and reduce() take.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
namespace cooperative_groups {

#define CUWELD_OPERATION(name, result)              \
  template <typename T>                             \
  struct name {                                     \
    T operator()(T a, T b) const { return result; } \
  };
CUWELD_OPERATION(plus, a + b)
CUWELD_OPERATION(less, b < a ? b : a)
CUWELD_OPERATION(greater, a < b ? b : a)
CUWELD_OPERATION(bit_and, (a & b))
CUWELD_OPERATION(bit_or, (a | b))
CUWELD_OPERATION(bit_xor, (a ^ b))
#undef CUWELD_OPERATION

template <typename T, typename Operation = plus<T>>
auto inclusive_scan(const details::Subgroup& group, T value, Operation operation = {}, CUWELD_SITE)
    -> decltype(operation(value, value)) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T before = group.shfl_up(value, step, site);
    if (group.thread_rank() >= step) value = operation(value, before);
  }
  return value;
}

template <typename T, typename Operation = plus<T>>
auto exclusive_scan(const details::Subgroup& group, T value, Operation operation = {}, CUWELD_SITE)
    -> decltype(operation(value, value)) {
  const T before = group.shfl_up(inclusive_scan(group, value, operation, site), 1, site);
  return group.thread_rank() == 0 ? T{} : before;
}

}  // namespace cooperative_groups
#endif

// Scans over tiles and coalesced groups, and the operations that they and reduce() take.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
namespace cooperative_groups {
namespace __v1 {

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

namespace details {

// Combines `value` into a cuda::atomic or cuda::atomic_ref, and returns what that held.
template <typename Atomic, typename T, typename Operation>
T update(Atomic& total, T value, Operation operation) {
  T old = total.load();
  while (!total.compare_exchange_weak(old, operation(old, value))) {
  }
  return old;
}

}  // namespace details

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

// These go on from what `total` holds, and add the whole group's share to it.

template <typename Atomic, typename T, typename Operation = plus<T>>
T inclusive_scan_update(const details::Subgroup& group, Atomic&& total, T value,
                        Operation operation = {}, CUWELD_SITE) {
  value = inclusive_scan(group, value, operation, site);
  T old{};
  if (group.thread_rank() + 1 == group.size()) old = details::update(total, value, operation);
  return operation(group.shfl(old, group.size() - 1, site), value);
}

template <typename Atomic, typename T, typename Operation = plus<T>>
T exclusive_scan_update(const details::Subgroup& group, Atomic&& total, T value,
                        Operation operation = {}, CUWELD_SITE) {
  value = inclusive_scan(group, value, operation, site);
  T old{};
  if (group.thread_rank() + 1 == group.size()) old = details::update(total, value, operation);
  old = group.shfl(old, group.size() - 1, site);
  const T before = group.shfl_up(value, 1, site);
  return group.thread_rank() == 0 ? old : operation(old, before);
}

}  // namespace __v1
}  // namespace cooperative_groups
#endif

// The atomics with a memory order that nvcc has built in from CUDA 12.8 on.
#pragma once

#include "atomics.h"

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

namespace cuweld {
namespace emulator {

// Every atomic here is sequentially consistent. The checker still needs the fence, as it is what
// tells a release from a relaxed store.
template <typename T, typename Change>
T change_in_order(T* address, int order, Site site, Change change) {
  if (order >= __NV_ATOMIC_RELEASE) __threadfence();
  return atomically(address, site, change);
}

}  // namespace emulator
}  // namespace cuweld

#define CUWELD_ORDER int order, int = __NV_THREAD_SCOPE_SYSTEM, cuweld::emulator::Site site = {}
#define CUWELD_BUILTIN_ATOMIC(name, result)                                                  \
  template <typename T>                                                                      \
  T __nv_atomic_##name(T* address, typename std::common_type<T>::type value, CUWELD_ORDER) { \
    return cuweld::emulator::change_in_order(address, order, site,                           \
                                             [=](T old) { return (void)old, result; });      \
  }
#define CUWELD_BUILTIN_UPDATE(name, result)                                                     \
  CUWELD_BUILTIN_ATOMIC(fetch_##name, result)                                                   \
  template <typename T>                                                                         \
  void __nv_atomic_##name(T* address, typename std::common_type<T>::type value, CUWELD_ORDER) { \
    __nv_atomic_fetch_##name(address, value, order, 0, site);                                   \
  }
CUWELD_BUILTIN_UPDATE(add, old + value)
CUWELD_BUILTIN_UPDATE(sub, old - value)
CUWELD_BUILTIN_UPDATE(and, (old & value))
CUWELD_BUILTIN_UPDATE(or, (old | value))
CUWELD_BUILTIN_UPDATE(xor, (old ^ value))
CUWELD_BUILTIN_UPDATE(min, value < old ? value : old)
CUWELD_BUILTIN_UPDATE(max, value > old ? value : old)
CUWELD_BUILTIN_ATOMIC(exchange_n, value)
#undef CUWELD_BUILTIN_UPDATE
#undef CUWELD_BUILTIN_ATOMIC

template <typename T>
void __nv_atomic_load(const T* address, T* result, int, int = __NV_THREAD_SCOPE_SYSTEM,
                      cuweld::emulator::Site site = {}) {
  cuweld::emulator::poll(false, site);
  __atomic_load(const_cast<T*>(address), result, __ATOMIC_SEQ_CST);
}
template <typename T>
T __nv_atomic_load_n(const T* address, CUWELD_ORDER) {
  T result;
  __nv_atomic_load(address, &result, order, 0, site);
  return result;
}
template <typename T>
void __nv_atomic_exchange(T* address, const T* value, T* old, CUWELD_ORDER) {
  *old = __nv_atomic_exchange_n(address, *value, order, 0, site);
}
template <typename T>
void __nv_atomic_store(T* address, const T* value, CUWELD_ORDER) {
  __nv_atomic_exchange_n(address, *value, order, 0, site);
}
template <typename T>
void __nv_atomic_store_n(T* address, typename std::common_type<T>::type value, CUWELD_ORDER) {
  __nv_atomic_exchange_n(address, value, order, 0, site);
}
template <typename T>
bool __nv_atomic_compare_exchange_n(T* address, T* expected,
                                    typename std::common_type<T>::type value, bool /*is_weak*/,
                                    int order, int /*order_on_failure*/,
                                    int = __NV_THREAD_SCOPE_SYSTEM,
                                    cuweld::emulator::Site site = {}) {
  const T wanted = *expected;
  const auto is_wanted = [=](T old) { return __builtin_memcmp(&old, &wanted, sizeof old) == 0; };
  cuweld::emulator::before_compare_and_swap(address);
  *expected = cuweld::emulator::change_in_order(
      address, order, site, [=](T old) { return is_wanted(old) ? value : old; });
  return is_wanted(*expected);
}
template <typename T>
bool __nv_atomic_compare_exchange(T* address, T* expected, const T* value, bool is_weak, int order,
                                  int order_on_failure, int = __NV_THREAD_SCOPE_SYSTEM,
                                  cuweld::emulator::Site site = {}) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, is_weak, order, order_on_failure,
                                        0, site);
}
inline void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM) { __threadfence(); }
#undef CUWELD_ORDER

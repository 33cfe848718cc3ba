// What the stand-in nvcc puts where device code counts on other threads without saying so.
#pragma once

#include <type_traits>

#include "execution.h"

// Device code can be in a constant expression, where there are no other threads.
#if __cplusplus >= 201402L
#define CUWELD_CONSTEXPR constexpr
#else
#define CUWELD_CONSTEXPR
#endif

namespace cuweld {
namespace emulator {

// Goes with a store to something of the type T. See driver/lockstep.hpp.
template <typename T, bool = std::is_volatile<typename std::remove_reference<T>::type>::value>
struct Step {
  constexpr explicit Step(Site) {}
  CUWELD_CONSTEXPR void meet() const {}

  // No reference can be bound to a bit-field, and an object may have no copies.
  template <typename Value, typename = typename std::enable_if<std::is_scalar<Value>::value>::type>
  constexpr Value after(Value value) const {
    return value;
  }
  template <typename Value, typename = typename std::enable_if<
                                !std::is_scalar<typename std::decay<Value>::type>::value>::type>
  constexpr Value&& after(Value&& value) const {
    return static_cast<Value&&>(value);
  }
};

template <typename T>
struct Step<T, true> {
  explicit Step(Site at) : site(at) {}
  __attribute__((always_inline)) ~Step() { meet(); }

  __attribute__((always_inline)) void meet() {
    if (cuweld_on_device) converge(site, __builtin_frame_address(0));
    ++site.order;
  }

  // The value is read before the lanes meet. A volatile struct has no copies, and its own operator
  // has them meet for each member.
  template <typename Value, typename = typename std::enable_if<std::is_scalar<Value>::value>::type>
  __attribute__((always_inline)) Value after(Value value) {
    meet();
    return value;
  }
  template <typename Value, typename Plain = typename std::decay<Value>::type,
            typename = typename std::enable_if<!std::is_scalar<Plain>::value>::type,
            typename Kept = typename std::conditional<std::is_constructible<Plain, Value>::value,
                                                      Plain, Value&&>::type>
  __attribute__((always_inline)) Kept after(Value&& value) {
    Kept kept(static_cast<Value&&>(value));
    meet();
    return static_cast<Kept&&>(kept);
  }

  Site site;
};

// Counts the turns of a loop in which a thread may be waiting for others. See driver/waiting.hpp.
// With `only_waits`, nothing in the loop can end it, so it is reported if nothing else does.
class Turns {
 public:
  // Its first turns may still be settling its own variables.
  CUWELD_CONSTEXPR void watch(bool only_waits, Site site = {}) {
    if (!__builtin_is_constant_evaluated()) poll(++count_ > 64 && only_waits, site);
  }
  CUWELD_CONSTEXPR void work(bool only_waits, Site site = {}) {
    if (__builtin_expect(++count_ % 256 == 0, 0) && !__builtin_is_constant_evaluated()) {
      poll(only_waits, site);
    }
  }

 private:
  Word count_ = 0;
};

}  // namespace emulator
}  // namespace cuweld
#undef CUWELD_CONSTEXPR

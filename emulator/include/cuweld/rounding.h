// Conversions with a rounding mode.
#pragma once

#include <math.h>

#include <limits>

namespace cuweld {
namespace emulator {

// To nearest, towards zero, up and down.
enum Rounding { rn, rz, ru, rd };
enum class Arithmetic { add, multiply, divide, root, fused };

float calculate(Rounding rounding, Arithmetic operation, float x, float y, float z) noexcept;
double calculate(Rounding rounding, Arithmetic operation, double x, double y, double z) noexcept;

// Converts to an integer type as a GPU does: out-of-range values saturate.
template <typename To, typename From>
To to_integer(From x, Rounding rounding) {
  using Limits = std::numeric_limits<To>;
  if (x != x) return sizeof(To) == 8 || sizeof(From) == 8 ? To(1ull << (8 * sizeof(To) - 1)) : 0;
  x = rounding == rn ? rint(x) : rounding == rz ? trunc(x) : rounding == ru ? ceil(x) : floor(x);
  return x <= From((Limits::min)())   ? (Limits::min)()
         : x >= From((Limits::max)()) ? (Limits::max)()
                                      : To(x);
}

// A long double holds every 64-bit integer and every double exactly.
template <typename To>
To to_real(long double exact, Rounding rounding) {
  const To nearest = To(exact);
  if (rounding == rz) rounding = exact < 0 ? ru : rd;
  if (rounding == ru && nearest < exact) return nextafter(nearest, To(INFINITY));
  if (rounding == rd && nearest > exact) return nextafter(nearest, To(-INFINITY));
  return nearest;
}

}  // namespace emulator
}  // namespace cuweld

#include "cuweld/math.h"

#include <cmath>
#include <numbers>

namespace cuweld::emulator {
namespace {

// Worked out in long double, which leaves the double results right to their last bit or two.
namespace exact {

using Real = long double;
constexpr Real pi = std::numbers::pi_v<Real>;
constexpr Real root_two = std::numbers::sqrt2_v<Real>;

// This one is in many inner loops, and for a float a double is just as exact.
double rsqrt(float x) { return 1 / std::sqrt(static_cast<double>(x)); }
Real rsqrt(double x) { return 1 / std::sqrt(static_cast<Real>(x)); }
Real rcbrt(Real x) { return 1 / std::cbrt(x); }

Real sinpi(Real x) {
  const Real turn = std::remainder(x, Real{2});
  const Real folded = std::abs(turn) > 0.5L ? std::copysign(Real{1}, turn) - turn : turn;
  return folded == 0 ? std::copysign(Real{0}, x) : std::sin(pi * folded);
}

Real cospi(Real x) { return std::sin(pi * (0.5L - std::abs(std::remainder(x, Real{2})))); }

Real erfcx(Real x) {
  if (x < 100) {
    return std::exp(x * x) * std::erfc(x);
  }
  const Real r = 1 / (2 * x * x);
  return (1 - r * (1 - 3 * r * (1 - 5 * r * (1 - 7 * r)))) / (x * std::sqrt(pi));
}

Real erfcinv(Real y) {
  if (y > 1 && y <= 2) {
    return -erfcinv(2 - y);
  }
  if (y == 0 || y == 1 || !(y > 0 && y < 1)) {
    return y == 1 ? 0 : std::sqrt(-std::log(y));
  }
  // Newton's method on log(erfc(x)), which is concave, from a start beyond the root.
  Real x = std::sqrt(-std::log(y));
  Real step = 1;
  while (std::abs(step) > 1e-10L) {
    step = std::log(std::erfc(x) / y) * erfcx(x) * std::sqrt(pi) / 2;
    x += step;
  }
  return x;
}

Real erfinv(Real y) {
  const Real x = std::copysign(erfcinv(1 - std::abs(y)), y);
  // 1 - y lost the low bits of a small y.
  return std::abs(y) < 0.5L && y != 0 ? x - (std::erf(x) - y) * std::exp(x * x) * std::sqrt(pi) / 2
                                      : x;
}

Real normcdf(Real x) { return std::erfc(-x / root_two) / 2; }
Real normcdfinv(Real p) { return 0 - root_two * erfcinv(2 * p); }

Real bessel_series(int order, Real x) {
  Real term = order == 0 ? 1 : x / 2;
  Real sum = term;
  for (int k = 1; std::abs(term) > std::abs(sum) * 1e-20L; ++k) {
    term *= x * x / (4.0L * k * (k + order));
    sum += term;
  }
  return std::isnan(x) ? x : sum;
}

Real cyl_bessel_i0(Real x) { return bessel_series(0, x); }
Real cyl_bessel_i1(Real x) { return bessel_series(1, x); }

}  // namespace exact
}  // namespace

}  // namespace cuweld::emulator

// Weak, because host code often brings its own.
#define CUWELD_DEFINE(name)                                       \
  __attribute__((weak)) double name(double x) noexcept {          \
    return static_cast<double>(cuweld::emulator::exact::name(x)); \
  }                                                               \
  __attribute__((weak)) float name##f(float x) noexcept {         \
    return static_cast<float>(cuweld::emulator::exact::name(x));  \
  }
CUWELD_MATH_FUNCTIONS(CUWELD_DEFINE)

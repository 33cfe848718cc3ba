// Arithmetic with a rounding mode. Changing the processor's mode takes far longer than the
// operation, so most results are rounded to nearest and then put right.
#include "cuweld/rounding.h"

#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace cuweld::emulator {
namespace {

template <typename T>
__attribute__((noinline)) T calculate_in_mode(Rounding rounding, Arithmetic operation, T first,
                                              T second, T third) {
  constexpr std::array modes = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  std::fesetround(modes[rounding]);
  // Volatile keeps the arithmetic between the two changes of mode.
  const volatile T x = first;
  volatile T result = 0;
  switch (operation) {
    case Arithmetic::add:
      result = x + second;
      break;
    case Arithmetic::multiply:
      result = x * second;
      break;
    case Arithmetic::divide:
      result = x / second;
      break;
    case Arithmetic::root:
      result = std::sqrt(x);
      break;
    case Arithmetic::fused:
      result = std::fma(x, second, third);
      break;
  }
  std::fesetround(FE_TONEAREST);
  return result;
}

template <typename T>
T to_nearest(Arithmetic operation, T x, T y, T z) {
  switch (operation) {
    case Arithmetic::add:
      return x + y;
    case Arithmetic::multiply:
      return x * y;
    case Arithmetic::divide:
      return x / y;
    case Arithmetic::root:
      return std::sqrt(x);
    default:
      return std::fma(x, y, z);
  }
}

/// Far enough from both ends of the range that no step of remainder_of can overflow or underflow.
template <typename T>
bool is_ordinary(T number) {
  using Limits = std::numeric_limits<T>;
  constexpr T margin = 1 / (Limits::epsilon() * Limits::epsilon()) * 16;
  return std::abs(number) >= Limits::min() * margin && std::abs(number) <= Limits::max() / margin;
}

/// A number with the sign of the exact result less `nearest`. Absent if that cannot be told.
template <typename T>
std::optional<T> remainder_of(Arithmetic operation, T x, T y, T nearest) {
  if (!is_ordinary(nearest)) {
    return std::nullopt;
  }
  if (operation == Arithmetic::add) {
    const bool x_is_larger = std::abs(x) > std::abs(y);
    return x_is_larger ? y - (nearest - x) : x - (nearest - y);
  }
  if (operation == Arithmetic::multiply) {
    return std::fma(x, y, -nearest);
  }
  if (operation == Arithmetic::fused || !is_ordinary(x)) {
    return std::nullopt;
  }
  if (operation == Arithmetic::root) {
    return std::fma(-nearest, nearest, x);
  }
  const T left_over = std::fma(-nearest, y, x);
  return y < 0 ? -left_over : left_over;
}

template <typename T>
T rounded(Rounding rounding, Arithmetic operation, T x, T y, T z) {
  const T nearest = to_nearest(operation, x, y, z);
  if (rounding == rn) {
    return nearest;
  }
  const std::optional<T> remainder = remainder_of(operation, x, y, nearest);
  if (!remainder) {
    return calculate_in_mode(rounding, operation, x, y, z);
  }
  // The next number away from zero has the next bits.
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  const T further_out = nearest < 0 ? -*remainder : *remainder;
  const bool rounds_out = rounding == (nearest < 0 ? rd : ru);
  const auto bits = std::bit_cast<Bits>(nearest);
  if (rounds_out) {
    return std::bit_cast<T>(bits + (further_out > 0 ? 1 : 0));
  }
  return std::bit_cast<T>(bits - (further_out < 0 ? 1 : 0));
}

}  // namespace

float calculate(Rounding rounding, Arithmetic operation, float x, float y, float z) noexcept {
  return rounded(rounding, operation, x, y, z);
}

double calculate(Rounding rounding, Arithmetic operation, double x, double y, double z) noexcept {
  return rounded(rounding, operation, x, y, z);
}

}  // namespace cuweld::emulator

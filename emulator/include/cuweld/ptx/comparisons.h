// PTX's comparisons and selections.
#pragma once

#include "bits.h"
#include "formats.h"

namespace cuweld {
namespace emulator {
namespace ptx {

// The tests that end in u are also true where a number is NaN.
template <Modifier test, typename Number>
bool holds(Number x, Number y) {
  switch (test) {
    case dot_eq:
      return x == y;
    case dot_ne:
      return x < y || x > y;
    case dot_lt:
    case dot_lo:
      return x < y;
    case dot_le:
    case dot_ls:
      return x <= y;
    case dot_gt:
    case dot_hi:
      return x > y;
    case dot_ge:
    case dot_hs:
      return x >= y;
    case dot_equ:
      return !(x < y || x > y);
    case dot_neu:
      return x != y;
    case dot_ltu:
      return !(x >= y);
    case dot_leu:
      return !(x > y);
    case dot_gtu:
      return !(x <= y);
    case dot_geu:
      return !(x < y);
    case dot_num:
      return x <= y || x > y;
    default:
      return !(x <= y || x > y);
  }
}

// What a comparison reads from a register, and what set writes to one for true.
template <typename T, bool = std::is_integral<T>::value>
struct Compared {
  enum { count = 1 };
  template <Modifier ftz>
  static T read(u64 a, unsigned) {
    return T(a);
  }
  static u64 truth() { return ~0ull; }
};
template <typename T>
struct Compared<T, false> {
  enum { count = Format<T>::count };
  template <Modifier ftz>
  static typename Format<T>::Number read(u64 a, unsigned nth) {
    return number<ftz, T>(a, nth);
  }
  static u64 truth() { return Format<T>::encode(1); }
};

template <Modifier test, Modifier ftz, typename T>
bool compare(u64 a, u64 b, unsigned nth = 0) {
  return holds<test>(Compared<T>::template read<ftz>(a, nth),
                     Compared<T>::template read<ftz>(b, nth));
}

// The second predicate is for the opposite result, or else for the second number of a pair.
template <Modifier test, Modifier combination, Modifier ftz, typename T>
Vector<2> set_predicates(u64 a, u64 b, u64 c) {
  const bool first = compare<test, ftz, T>(a, b);
  const bool second = Compared<T>::count == 2 ? compare<test, ftz, T>(a, b, 1) : !first;
  return {{logic<combination, pred>(first, c), logic<combination, pred>(second, c)}};
}
template <Modifier test, Modifier ftz, typename T>
Vector<2> set_predicates(u64 a, u64 b) {
  return set_predicates<test, dot_or, ftz, T>(a, b, 0);
}

template <Modifier test, Modifier combination, Modifier ftz, typename Result, typename T>
u64 set(u64 a, u64 b, u64 c) {
  const Vector<2> is_true = set_predicates<test, combination, ftz, T>(a, b, c);
  const u64 truth = Compared<Result>::truth();
  if (Compared<T>::count == 1) return is_true.at[0] * truth;
  return is_true.at[0] * u16(truth) | is_true.at[1] * u16(truth) << 16;
}
template <Modifier test, Modifier ftz, typename Result, typename T>
u64 set(u64 a, u64 b) {
  return set<test, dot_or, ftz, Result, T>(a, b, 0);
}

template <typename T>
u64 select(u64 a, u64 b, u64 takes_a) {
  return takes_a != 0 ? a : b;
}

template <Modifier ftz, typename T, typename Sign>
u64 select_by_sign(u64 a, u64 b, u64 c) {
  return compare<dot_ge, ftz, Sign>(c, 0) ? a : b;
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

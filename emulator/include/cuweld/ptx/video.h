// PTX's video instructions, which work on a word, or on its bytes or halves.
#pragma once

#include "comparisons.h"
#include "integers.h"

namespace cuweld {
namespace emulator {
namespace ptx {

// What follows an operand: .b1 is {8, 0x11} and .h32 is {16, 0x132}, where the first 1 marks the
// end of the digits. With no selector, both are 0.
struct Selector {
  unsigned bits;
  unsigned digits;

  unsigned digit(unsigned nth) const { return digits >> 4 * nth & 15; }
  bool names(unsigned part) const {
    for (unsigned rest = digits; rest > 1; rest >>= 4) {
      if ((rest & 15) == part) return true;
    }
    return digits == 0;
  }
};

template <typename T>
s64 selected(u64 a, Selector selector) {
  return selector.bits == 0 ? s64(T(a)) : part_of<T>(a, selector.bits, selector.digit(0));
}

template <Modifier operation>
s64 video_result(s64 x, s64 y) {
  switch (operation) {
    case dot_vadd:
    case dot_vadd2:
    case dot_vadd4:
      return x + y;
    case dot_vsub:
    case dot_vsub2:
    case dot_vsub4:
      return x - y;
    case dot_vabsdiff:
    case dot_vabsdiff2:
    case dot_vabsdiff4:
      return x < y ? y - x : x - y;
    case dot_vmin:
    case dot_vmin2:
    case dot_vmin4:
      return x < y ? x : y;
    case dot_vmax:
    case dot_vmax2:
    case dot_vmax4:
      return x < y ? y : x;
    case dot_vavrg2:
    case dot_vavrg4:
      return (x + y + (x + y >= 0 ? 1 : 0)) >> 1;
    case dot_vshl:
      return s64(u64(x) << y);
    case dot_vshr:
      return x >> y;
    default:
      return holds<operation>(x, y);
  }
}

template <Modifier sat, typename T>
s64 saturated_to(unsigned bits, s64 x) {
  const s64 least = std::is_signed<T>::value ? -(1ll << (bits - 1)) : 0;
  const s64 most = least + s64(low_bits(bits));
  return sat != dot_sat ? x : x < least ? least : x > most ? most : x;
}

template <Modifier operation, typename D, typename A, typename B, Modifier sat,
          Modifier combination>
u64 video(u64 a, Selector of_a, u64 b, Selector of_b, u64 c = 0) {
  const s64 exact = video_result<operation>(selected<A>(a, of_a), selected<B>(b, of_b));
  const u64 result = saturated_to<sat, D>(32, exact);
  if (combination == dot_none) return result;
  return combination == dot_add ? result + c : extreme<combination, D>(result, c);
}

template <Modifier operation, typename D, typename A, typename B, Modifier mode,
          Modifier combination>
u64 video_shift(u64 a, Selector of_a, u64 b, Selector of_b, u64 c = 0) {
  const u64 count = limited<mode>(selected<B>(b, of_b));
  return video<operation, D, A, B, dot_none, combination>(a, of_a, count, Selector{0, 0}, c);
}

template <typename A, typename B, Modifier test, Modifier combination>
u64 video_test(u64 a, Selector of_a, u64 b, Selector of_b, u64 c = 0) {
  return video<test, A, A, B, dot_none, combination>(a, of_a, b, of_b, c);
}

// The selectors choose among the parts of both a and b. The results that the mask names are added
// to c, or replace parts of it.
template <unsigned count, Modifier operation, typename D, typename A, typename B, Modifier finish>
u64 video_on_parts(Selector mask, u64 a, Selector of_a, u64 b, Selector of_b, u64 c) {
  const unsigned bits = 32 / count;
  for (unsigned i = 0; i < count; ++i) {
    if (!mask.names(i)) continue;
    const unsigned first = of_a.bits == 0 ? i : of_a.digit(i);
    const unsigned second = of_b.bits == 0 ? count + i : of_b.digit(i);
    const s64 exact =
        video_result<operation>(part_of<A>(first < count ? a : b, bits, first % count),
                                part_of<B>(second < count ? a : b, bits, second % count));
    const s64 result = saturated_to<finish, D>(bits, exact);
    c = finish == dot_add ? c + result : insert_field<u32>(result, c, bits * i, bits);
  }
  return c;
}

template <Modifier operation, typename D, typename A, typename B, Modifier finish>
u64 video_on_halves(Selector mask, u64 a, Selector of_a, u64 b, Selector of_b, u64 c) {
  return video_on_parts<2, operation, D, A, B, finish>(mask, a, of_a, b, of_b, c);
}

template <Modifier operation, typename D, typename A, typename B, Modifier finish>
u64 video_on_bytes(Selector mask, u64 a, Selector of_a, u64 b, Selector of_b, u64 c) {
  return video_on_parts<4, operation, D, A, B, finish>(mask, a, of_a, b, of_b, c);
}

template <Modifier operation, typename A, typename B, Modifier test, Modifier finish>
u64 video_test_parts(Selector mask, u64 a, Selector of_a, u64 b, Selector of_b, u64 c) {
  return video_on_parts<(operation == dot_vset2 ? 2 : 4), test, u32, A, B, finish>(mask, a, of_a, b,
                                                                                   of_b, c);
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

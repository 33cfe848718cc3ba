// PTX's logic, shifts, bit fields and moves.
#pragma once

#include "../intrinsics.h"
#include "registers.h"

namespace cuweld {
namespace emulator {
namespace ptx {

template <Modifier operation, typename T>
u64 logic(u64 a, u64 b) {
  return T(operation == dot_and ? a & b : operation == dot_or ? a | b : a ^ b);
}

template <typename T>
u64 invert(u64 a) {
  return ~a;
}

template <typename T>
u64 is_zero(u64 a) {
  return T(a) == 0;
}

// Bit 4a + 2b + c of the table is the result for those three bits.
template <typename T>
u64 logic_by_table(u64 a, u64 b, u64 c, u64 table) {
  u64 result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

template <typename T>
u64 shift_left(u64 a, u64 count) {
  return u32(count) < width<T>() ? a << u32(count) : 0;
}

template <typename T>
u64 shift_right(u64 a, u64 count) {
  if (u32(count) < width<T>()) return T(a) >> u32(count);
  return std::is_signed<T>::value ? T(a) >> (width<T>() - 1) : 0;
}

// A count of bits, which is at most 32.
template <Modifier mode>
unsigned limited(u64 count) {
  return mode == dot_wrap ? count & 31 : u32(count) < 32 ? u32(count) : 32;
}

template <Modifier direction, Modifier mode, typename T>
u64 funnel_shift(u64 low, u64 high, u64 count) {
  const u64 both = high << 32 | u32(low);
  return direction == dot_l ? both << limited<mode>(count) >> 32 : both >> limited<mode>(count);
}

// In the named modes, the low two bits choose the selectors.
template <Modifier mode>
unsigned byte_selectors(u64 c) {
  const u64 choices = mode == dot_f4e   ? 0x6543543243213210
                      : mode == dot_b4e ? 0x0123701267015670
                      : mode == dot_rc8 ? 0x3333222211110000
                      : mode == dot_ecl ? 0x3333322232113210
                      : mode == dot_ecr ? 0x3210221011100000
                                        : 0x3232101032321010;
  return u16(mode == dot_none ? c : choices >> 16 * (c & 3));
}

template <typename T, Modifier mode>
u64 permute(u64 low, u64 high, u64 c) {
  const u64 bytes = high << 32 | u32(low);
  u64 result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const unsigned selector = byte_selectors<mode>(c) >> 4 * i;
    const s8 byte = s8(bytes >> 8 * (selector & 7));
    const bool spreads_sign = (selector & 8) != 0;
    result |= u64(u8(spreads_sign ? byte >> 7 : byte)) << 8 * i;
  }
  return result;
}

// Of a position or a length, the 32-bit instructions read only the low byte.
template <typename T>
unsigned field_bound(u64 a) {
  return sizeof(T) == 8 ? u32(a) : u8(a);
}

template <typename T>
u64 extract_field(u64 a, u64 position, u64 length) {
  const unsigned bits = field_bound<T>(length);
  const u64 field = shift_right<T>(a, field_bound<T>(position));
  if (bits == 0) return 0;
  if (bits >= 64) return field;
  return std::is_signed<T>::value ? u64(s64(field << (64 - bits)) >> (64 - bits))
                                  : field & low_bits(bits);
}

template <typename T>
u64 insert_field(u64 field, u64 into, u64 position, u64 length) {
  const u64 mask = shift_left<T>(low_bits(field_bound<T>(length)), field_bound<T>(position));
  return (into & ~mask) | (shift_left<T>(field, field_bound<T>(position)) & mask);
}

// The highest bit that differs from the sign.
template <Modifier shiftamt, typename T>
u64 find_highest_bit(u64 a) {
  const bool is_negative = std::is_signed<T>::value && s64(T(a)) < 0;
  const u64 bits = (is_negative ? ~a : a) & low_bits(width<T>());
  if (bits == 0) return ~0u;
  const unsigned position = 63 - __builtin_clzll(bits);
  return shiftamt == dot_shiftamt ? width<T>() - 1 - position : position;
}

template <typename T>
u64 reverse_bits(u64 a) {
  return __brevll(a) >> (64 - width<T>());
}

template <typename T>
u64 count_ones(u64 a) {
  return __builtin_popcountll(T(a));
}

template <typename T>
u64 count_leading_zeros(u64 a) {
  return __clzll(T(a)) - (64 - width<T>());
}

template <Modifier mode, typename T>
u64 make_mask(u64 position, u64 length) {
  return low_bits(limited<mode>(length)) << limited<mode>(position);
}

template <typename T>
u64 find_nth_one(u64 mask, u64 base, u64 offset) {
  return __fns(u32(mask), u32(base), s32(offset));
}

template <Modifier mode, typename T>
u64 extend(u64 a, u64 bits) {
  return extract_field<T>(a, 0, limited<mode>(bits));
}

// Copies registers, packs several into one, or unpacks one into several.
template <typename T, int to_length, int from_length>
Vector<to_length> move(Vector<from_length> from) {
  Vector<to_length> to = {};
  const int most = to_length > from_length ? to_length : from_length;
  const unsigned bits = to_length == from_length ? 64 : width<T>() / most;
  const int parts_of_to = most / to_length;
  const int parts_of_from = most / from_length;
  for (int part = 0; part < most; ++part) {
    const u64 value = from.at[part / parts_of_from] >> part % parts_of_from * bits & low_bits(bits);
    to.at[part / parts_of_to] |= value << part % parts_of_to * bits;
  }
  if (std::is_same<T, pred>::value) to.at[0] = to.at[0] != 0;
  return to;
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

// PTX's types and modifiers. Every register is held in 64 bits, of which an instruction reads as
// many as its type has.
#pragma once

#include <stddef.h>

#include <type_traits>

#include "../execution.h"

namespace cuweld {
namespace emulator {
namespace ptx {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = Word;
using s8 = signed char;
using s16 = short;
using s32 = int;
using s64 = long long;
using b8 = u8;
using b16 = u16;
using b32 = u32;
using b64 = u64;
// It is moved as a vector of two halves.
struct b128 {
  u64 halves[2];
};
using pred = bool;
using f32 = float;
using f64 = double;

// A 16-bit floating-point format, of which a register may hold two.
template <int fraction_bits, int count>
struct SmallFloats {
  u16 bits[count];
};
using f16 = SmallFloats<10, 1>;
using f16x2 = SmallFloats<10, 2>;
using bf16 = SmallFloats<7, 1>;
using bf16x2 = SmallFloats<7, 2>;

// The words of an instruction, as they are written.
// clang-format off
enum Modifier {
  dot_none,
  // Operations
  dot_add, dot_addc, dot_sub, dot_subc, dot_mul, dot_mad, dot_madc, dot_div, dot_rem, dot_abs,
  dot_neg, dot_min, dot_max, dot_and, dot_or, dot_xor, dot_inc, dot_dec, dot_exch, dot_rcp,
  dot_sqrt, dot_rsqrt, dot_sin, dot_cos, dot_lg2, dot_ex2, dot_tanh, dot_popc,
  // Video
  dot_vadd, dot_vsub, dot_vabsdiff, dot_vmin, dot_vmax, dot_vshl, dot_vshr,
  dot_vadd2, dot_vsub2, dot_vabsdiff2, dot_vmin2, dot_vmax2, dot_vavrg2, dot_vset2,
  dot_vadd4, dot_vsub4, dot_vabsdiff4, dot_vmin4, dot_vmax4, dot_vavrg4, dot_vset4,
  // Integers and bits
  dot_lo, dot_hi, dot_wide, dot_sat, dot_cc, dot_l, dot_r, dot_clamp, dot_wrap, dot_shiftamt,
  dot_f4e, dot_b4e, dot_rc8, dot_ecl, dot_ecr, dot_rc16,
  // Floating point
  dot_rn, dot_rz, dot_rm, dot_rp, dot_rni, dot_rzi, dot_rmi, dot_rpi, dot_approx, dot_full, dot_ftz,
  dot_relu, dot_satfinite, dot_NaN, dot_finite, dot_infinite, dot_number, dot_notanumber,
  dot_normal, dot_subnormal,
  // Comparisons
  dot_eq, dot_ne, dot_lt, dot_le, dot_gt, dot_ge, dot_ls, dot_hs, dot_equ, dot_neu, dot_ltu,
  dot_leu, dot_gtu, dot_geu, dot_num, dot_nan,
  // Memory
  dot_global, dot_shared, dot_local, dot_const, dot_param, dot_volatile, dot_relaxed, dot_acquire,
  dot_release, dot_acq_rel, dot_cg, dot_cv, dot_wt, dot_cta, dot_gl, dot_gpu, dot_sys,
  // Threads
  dot_up, dot_down, dot_bfly, dot_idx, dot_all, dot_any, dot_uni, dot_arrive, dot_arrive_drop,
  dot_parity, dot_noinc, dot_trans
};
// clang-format on

// {a, b, ...}, or d|p.
template <int length>
struct Vector {
  u64 at[length];
};

template <typename T>
constexpr unsigned width() {
  return 8 * sizeof(T);
}

constexpr u64 low_bits(unsigned count) { return count >= 64 ? ~0ull : (1ull << count) - 1; }

// The unsigned integer of a size.
template <size_t bytes>
using Unsigned = typename std::conditional<
    bytes == 1, u8,
    typename std::conditional<bytes == 2, u16,
                              typename std::conditional<bytes == 4, u32, u64>::type>::type>::type;

// Between a register and an operand of the asm statement, which may also be a pointer or an enum.
template <typename T>
u64 from_operand(T value) {
  return (u64)value;
}
inline u64 from_operand(float value) { return bit_cast<u32>(value); }
inline u64 from_operand(double value) { return bit_cast<u64>(value); }

template <typename T>
T as(u64 bits) {
  return (T)bits;
}
template <>
inline float as<float>(u64 bits) {
  return bit_cast<float>(u32(bits));
}
template <>
inline double as<double>(u64 bits) {
  return bit_cast<double>(bits);
}

template <typename T>
void to_operand(T& operand, u64 bits) {
  operand = as<typename std::remove_cv<T>::type>(bits);
}

// For a "C" operand, which completes the text of its asm statement.
inline bool spells(u64 operand, const char* text) {
  return __builtin_strcmp(reinterpret_cast<const char*>(operand), text) == 0;
}
[[noreturn]] void stop_at_unknown_spelling(Site site = {}) noexcept;

// A register that one asm statement declares and others may use. Threads take turns between any
// two statements, so each has its own.
template <u64 hash_of_name>
u64& lasting_register() {
  static __thread u64 of_each_thread[1024];
  return of_each_thread[thread_in_block()];
}

}  // namespace ptx
}  // namespace emulator
}  // namespace cuweld

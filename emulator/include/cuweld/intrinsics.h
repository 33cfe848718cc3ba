// Integer intrinsics, reinterpreting casts, loads with cache hints, and other built-in functions.
#pragma once

#include "address_spaces.h"
#include "execution.h"

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }

inline unsigned long long __brevll(unsigned long long x) {
  x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
  x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
  x = (x >> 4 & 0x0f0f0f0f0f0f0f0f) | (x & 0x0f0f0f0f0f0f0f0f) << 4;
  return __builtin_bswap64(x);
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

// The position of the offset-th set bit from `base`: upwards if positive, downwards if negative.
inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned at = base; at < 32; at += step) {
    if ((mask >> at & 1) && (offset -= step) == 0) return at;
  }
  return ~0u;
}

inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
inline int __mul24(int x, int y) {
  return unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8);
}
inline int __mulhi(int x, int y) { return static_cast<long long>(x) * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) {
  return static_cast<unsigned long long>(x) * y >> 32;
}
inline long long __mul64hi(long long x, long long y) {
  return static_cast<__int128_t>(x) * y >> 64;
}
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return static_cast<__uint128_t>(x) * y >> 64;
}
inline int __hadd(int x, int y) { return (0ll + x + y) >> 1; }
inline int __rhadd(int x, int y) { return (1ll + x + y) >> 1; }
inline unsigned __uhadd(unsigned x, unsigned y) { return (0ull + x + y) >> 1; }
inline unsigned __urhadd(unsigned x, unsigned y) { return (1ull + x + y) >> 1; }
inline unsigned __sad(int x, int y, unsigned z) { return (x > y ? 0u + x - y : 0u + y - x) + z; }
inline unsigned __usad(unsigned x, unsigned y, unsigned z) { return (x > y ? x - y : y - x) + z; }

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const unsigned long long bytes = static_cast<unsigned long long>(high) << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return (static_cast<unsigned long long>(high) << 32 | low) >> (shift < 32 ? shift : 32);
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift < 32 ? 32 - shift : 0);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift & 31);
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift & 31);
}

inline int __dp4a(char4 a, char4 b, int sum) {
  return 0u + sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
inline unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
inline int __dp4a(int a, int b, int sum) {
  return __dp4a(cuweld::emulator::bit_cast<char4>(a), cuweld::emulator::bit_cast<char4>(b), sum);
}
inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return __dp4a(cuweld::emulator::bit_cast<uchar4>(a), cuweld::emulator::bit_cast<uchar4>(b), sum);
}
#define CUWELD_DP2A(name, shift)                                                             \
  inline int name(int a, int b, int sum) {                                                   \
    return 0u + sum + short(a) * (signed char)(b >> shift) +                                 \
           (a >> 16) * (signed char)(b >> (shift + 8));                                      \
  }                                                                                          \
  inline unsigned name(unsigned a, unsigned b, unsigned sum) {                               \
    return sum + (a & 0xffff) * (b >> shift & 0xff) + (a >> 16) * (b >> (shift + 8) & 0xff); \
  }
CUWELD_DP2A(__dp2a_lo, 0)
CUWELD_DP2A(__dp2a_hi, 16)
#undef CUWELD_DP2A

// The __v... functions work on the four bytes or two halves of a word.

namespace cuweld {
namespace emulator {

enum Packing { wrap, saturate, sum_up };

template <int bits, bool is_signed, Packing packing, typename Operation>
unsigned for_each_part(unsigned x, unsigned y, Operation operation) {
  const int mask = (1 << bits) - 1, low = is_signed ? -(mask + 1) / 2 : 0, high = low + mask;
  unsigned packed = 0;
  for (int at = 0; at < 32; at += bits) {
    int part = operation((int((x >> at) - low) & mask) + low, (int((y >> at) - low) & mask) + low);
    if (packing == saturate) part = part < low ? low : part > high ? high : part;
    packed += packing == sum_up ? part : unsigned(part & mask) << at;
  }
  return packed;
}

}  // namespace emulator
}  // namespace cuweld

// They are templates only so that those not used cost nothing to compile.
#define CUWELD_PACKED_AS(name, bits, is_signed, packing, result)                        \
  template <typename = void>                                                            \
  unsigned name(unsigned x, unsigned y = 0) {                                           \
    return cuweld::emulator::for_each_part<bits, is_signed, cuweld::emulator::packing>( \
        x, y, [](int a, int b) { return (void)b, int(result); });                       \
  }
#define CUWELD_PACKED(name, ...) \
  CUWELD_PACKED_AS(name##2, 16, __VA_ARGS__) CUWELD_PACKED_AS(name##4, 8, __VA_ARGS__)
#define CUWELD_PACKED_BOTH(name, ...) \
  CUWELD_PACKED(name##s, true, __VA_ARGS__) CUWELD_PACKED(name##u, false, __VA_ARGS__)
#define CUWELD_PACKED_ORDER(name, test) \
  CUWELD_PACKED_BOTH(__vset##name, wrap, test) CUWELD_PACKED_BOTH(__vcmp##name, wrap, -(test))
CUWELD_PACKED(__vadd, false, wrap, a + b)
CUWELD_PACKED(__vsub, false, wrap, a - b)
CUWELD_PACKED(__vaddss, true, saturate, a + b)
CUWELD_PACKED(__vaddus, false, saturate, a + b)
CUWELD_PACKED(__vsubss, true, saturate, a - b)
CUWELD_PACKED(__vsubus, false, saturate, a - b)
CUWELD_PACKED(__vneg, true, wrap, -a)
CUWELD_PACKED(__vnegss, true, saturate, -a)
CUWELD_PACKED(__vabs, true, wrap, a < 0 ? -a : a)
CUWELD_PACKED(__vabsss, true, saturate, a < 0 ? -a : a)
CUWELD_PACKED(__vhaddu, false, wrap, (a + b) / 2)
CUWELD_PACKED(__vseteq, false, wrap, a == b)
CUWELD_PACKED(__vsetne, false, wrap, a != b)
CUWELD_PACKED(__vcmpeq, false, wrap, -(a == b))
CUWELD_PACKED(__vcmpne, false, wrap, -(a != b))
CUWELD_PACKED_BOTH(__vavg, wrap, (a + b + (a + b < 0 ? -1 : 1)) / 2)
CUWELD_PACKED_BOTH(__vmin, wrap, a < b ? a : b)
CUWELD_PACKED_BOTH(__vmax, wrap, a > b ? a : b)
CUWELD_PACKED_BOTH(__vabsdiff, wrap, a > b ? a - b : b - a)
CUWELD_PACKED_BOTH(__vsad, sum_up, a > b ? a - b : b - a)
CUWELD_PACKED_ORDER(lt, a < b)
CUWELD_PACKED_ORDER(le, a <= b)
CUWELD_PACKED_ORDER(gt, a > b)
CUWELD_PACKED_ORDER(ge, a >= b)
#undef CUWELD_PACKED_ORDER
#undef CUWELD_PACKED_BOTH
#undef CUWELD_PACKED
#undef CUWELD_PACKED_AS

#define CUWELD_REINTERPRET(name, To, From) \
  inline To name(From x) { return cuweld::emulator::bit_cast<To>(x); }
CUWELD_REINTERPRET(__float_as_int, int, float)
CUWELD_REINTERPRET(__float_as_uint, unsigned, float)
CUWELD_REINTERPRET(__int_as_float, float, int)
CUWELD_REINTERPRET(__uint_as_float, float, unsigned)
CUWELD_REINTERPRET(__double_as_longlong, long long, double)
CUWELD_REINTERPRET(__longlong_as_double, double, long long)
#undef CUWELD_REINTERPRET
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<unsigned long long>(high) << 32 | unsigned(low));
}

#define CUWELD_LOAD(name)    \
  template <typename T>      \
  T name(const T* address) { \
    return *address;         \
  }
#define CUWELD_STORE(name)              \
  template <typename T, typename Value> \
  void name(T* address, Value value) {  \
    *address = value;                   \
  }
CUWELD_LOAD(__ldg)
CUWELD_LOAD(__ldca)
CUWELD_LOAD(__ldcg)
CUWELD_LOAD(__ldcs)
CUWELD_LOAD(__ldlu)
CUWELD_STORE(__stwb)
CUWELD_STORE(__stcg)
CUWELD_STORE(__stcs)
CUWELD_STORE(__stwt)
#undef CUWELD_LOAD
#undef CUWELD_STORE

template <typename T>
T __ldcv(const T* address, cuweld::emulator::Site site = {}) {
  cuweld::emulator::poll(false, site);
  return *address;
}

// Nanoseconds: the emulated device runs at 1 GHz.
extern "C" long long cuweld_clock64() noexcept;
inline long long clock64() { return cuweld_clock64(); }
inline void __nanosleep(unsigned, cuweld::emulator::Site site = {}) {
  cuweld::emulator::poll(false, site);
}
[[noreturn]] inline void __trap() { cuweld::emulator::trap(); }
[[noreturn]] inline void __brkpt() { cuweld::emulator::trap(); }

#if !defined(__clang__)
// A macro, as constexpr functions use it.
#define __builtin_assume(...) ((void)0)
#endif
inline void __assume(bool) {}

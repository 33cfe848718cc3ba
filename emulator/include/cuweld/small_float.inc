// half and bfloat16 have the same interface. The header of each defines these and includes this:
//   CUWELD_ONE, CUWELD_TWO            the scalar and the pair
//   CUWELD_ONE_RAW, CUWELD_TWO_RAW    their bit patterns
//   CUWELD_BITS                their SmallFloatBits
//   CUWELD_NAME(a, b)          a##half##b or a##bfloat16##b
//   CUWELD_PAIR_NAME(a, b)     a##half2##b or a##bfloat162##b

struct __align__(2) CUWELD_ONE_RAW {
  unsigned short x;
};
struct __align__(4) CUWELD_TWO_RAW {
  unsigned short x, y;
};

struct __align__(2) CUWELD_ONE {
  CUWELD_ONE() = default;
  constexpr CUWELD_ONE(CUWELD_ONE_RAW raw) : __x(raw.x) {}
  template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value>::type>
  CUWELD_ONE(T value) : __x(CUWELD_BITS::encode(double(value))) {}
  operator float() const { return CUWELD_BITS::decode(__x); }
  operator CUWELD_ONE_RAW() const { return {__x}; }
  // Templates, so that the type stays trivially copyable.
  template <typename = void>
  CUWELD_ONE(const volatile CUWELD_ONE& other) : __x(other.__x) {}
  template <typename = void>
  void operator=(const CUWELD_ONE& other) volatile { __x = other.__x; }
  operator float() const volatile { return CUWELD_BITS::decode(__x); }

  unsigned short __x;
};

struct __align__(4) CUWELD_TWO {
  CUWELD_TWO() = default;
  constexpr CUWELD_TWO(CUWELD_ONE low, CUWELD_ONE high) : x(low), y(high) {}
  constexpr CUWELD_TWO(CUWELD_TWO_RAW raw) : x(CUWELD_ONE_RAW{raw.x}), y(CUWELD_ONE_RAW{raw.y}) {}
  operator CUWELD_TWO_RAW() const { return {x.__x, y.__x}; }

  CUWELD_ONE x, y;
};

// Conversions

inline float CUWELD_NAME(__, 2float)(CUWELD_ONE a) { return a; }
inline CUWELD_ONE CUWELD_NAME(__float2, )(float a) { return a; }
inline CUWELD_ONE CUWELD_NAME(__double2, )(double a) { return a; }
inline short CUWELD_NAME(__, _as_short)(CUWELD_ONE a) { return a.__x; }
inline unsigned short CUWELD_NAME(__, _as_ushort)(CUWELD_ONE a) { return a.__x; }
inline CUWELD_ONE CUWELD_NAME(__ushort_as_, )(unsigned short bits) { return CUWELD_ONE_RAW{bits}; }
inline CUWELD_ONE CUWELD_NAME(__short_as_, )(short bits) { return CUWELD_NAME(__ushort_as_, )(bits); }

#define CUWELD_CONVERSIONS(name, Integer, mode) \
  inline Integer CUWELD_NAME(__, 2##name##_##mode)(CUWELD_ONE a) { return cuweld::emulator::to_integer<Integer>(float(a), cuweld::emulator::mode); } \
  inline CUWELD_ONE CUWELD_NAME(__##name##2, _##mode)(Integer a) { return CUWELD_ONE_RAW{CUWELD_BITS::encode(double(a), cuweld::emulator::mode)}; }
#define CUWELD_FOR_MODE(mode) \
  inline CUWELD_ONE CUWELD_NAME(__float2, _##mode)(float a) { return CUWELD_ONE_RAW{CUWELD_BITS::encode(a, cuweld::emulator::mode)}; } \
  CUWELD_CONVERSIONS(short, short, mode) \
  CUWELD_CONVERSIONS(ushort, unsigned short, mode) \
  CUWELD_CONVERSIONS(int, int, mode) \
  CUWELD_CONVERSIONS(uint, unsigned, mode) \
  CUWELD_CONVERSIONS(ll, long long, mode) \
  CUWELD_CONVERSIONS(ull, unsigned long long, mode)
CUWELD_FOR_MODE(rn)
CUWELD_FOR_MODE(rz)
CUWELD_FOR_MODE(ru)
CUWELD_FOR_MODE(rd)
#undef CUWELD_FOR_MODE
#undef CUWELD_CONVERSIONS

inline CUWELD_TWO CUWELD_PAIR_NAME(make_, )(CUWELD_ONE low, CUWELD_ONE high) { return {low, high}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__halves2, )(CUWELD_ONE low, CUWELD_ONE high) { return {low, high}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__float2, _rn)(float a) { return {a, a}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__floats2, _rn)(float low, float high) { return {low, high}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__float22, _rn)(float2 a) { return {a.x, a.y}; }
inline float2 CUWELD_PAIR_NAME(__, 2float2)(CUWELD_TWO a) { return {a.x, a.y}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__low2, )(CUWELD_TWO a) { return {a.x, a.x}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__high2, )(CUWELD_TWO a) { return {a.y, a.y}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__lows2, )(CUWELD_TWO a, CUWELD_TWO b) { return {a.x, b.x}; }
inline CUWELD_TWO CUWELD_PAIR_NAME(__highs2, )(CUWELD_TWO a, CUWELD_TWO b) { return {a.y, b.y}; }
inline CUWELD_TWO __lowhigh2highlow(CUWELD_TWO a) { return {a.y, a.x}; }
inline CUWELD_ONE CUWELD_NAME(__low2, )(CUWELD_TWO a) { return a.x; }
inline CUWELD_ONE CUWELD_NAME(__high2, )(CUWELD_TWO a) { return a.y; }
inline float __low2float(CUWELD_TWO a) { return a.x; }
inline float __high2float(CUWELD_TWO a) { return a.y; }

// Arithmetic is done in double, which is wide enough for the one rounding back to be right.

#define CUWELD_UNARY(name, pair_name, result) \
  inline CUWELD_ONE name(CUWELD_ONE one) { const double a = float(one); return result; } \
  inline CUWELD_TWO pair_name(CUWELD_TWO a) { return {name(a.x), name(a.y)}; }
#define CUWELD_BINARY(name, pair_name, result) \
  inline CUWELD_ONE name(CUWELD_ONE left, CUWELD_ONE right) { const double a = float(left), b = float(right); return result; } \
  inline CUWELD_TWO pair_name(CUWELD_TWO a, CUWELD_TWO b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define CUWELD_FUSED(suffix, result) \
  inline CUWELD_ONE __hfma##suffix(CUWELD_ONE a, CUWELD_ONE b, CUWELD_ONE c) { const double sum = double(float(a)) * float(b) + float(c); return result; } \
  inline CUWELD_TWO __hfma2##suffix(CUWELD_TWO a, CUWELD_TWO b, CUWELD_TWO c) { return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; }
#define CUWELD_OPERATOR(name, pair_name, op) \
  CUWELD_BINARY(name, pair_name, a op b) \
  CUWELD_BINARY(name##_rn, pair_name##_rn, a op b) \
  CUWELD_BINARY(name##_sat, pair_name##_sat, fmin(fmax(a op b, 0.0), 1.0)) \
  inline CUWELD_ONE operator op(CUWELD_ONE a, CUWELD_ONE b) { return name(a, b); } \
  inline CUWELD_TWO operator op(CUWELD_TWO a, CUWELD_TWO b) { return pair_name(a, b); } \
  inline CUWELD_ONE& operator op##=(CUWELD_ONE& a, CUWELD_ONE b) { return a = a op b; } \
  inline CUWELD_TWO& operator op##=(CUWELD_TWO& a, CUWELD_TWO b) { return a = a op b; }
#define CUWELD_MATH(name, result) CUWELD_UNARY(h##name, h2##name, result)
#define CUWELD_TEST(name, result) \
  inline bool __h##name(CUWELD_ONE left, CUWELD_ONE right) { const float a = left, b = right; return result; } \
  inline CUWELD_TWO __h##name##2(CUWELD_TWO a, CUWELD_TWO b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
  inline bool __hb##name##2(CUWELD_TWO a, CUWELD_TWO b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  inline unsigned __h##name##2_mask(CUWELD_TWO a, CUWELD_TWO b) { return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; }
#define CUWELD_COMPARISON(name, op) \
  CUWELD_TEST(name, a op b && a == a && b == b) \
  CUWELD_TEST(name##u, a op b || a != a || b != b) \
  inline bool operator op(CUWELD_ONE a, CUWELD_ONE b) { return float(a) op float(b); } \
  inline bool operator op(CUWELD_TWO a, CUWELD_TWO b) { return a.x op b.x && a.y op b.y; }

CUWELD_OPERATOR(__hadd, __hadd2, +)
CUWELD_OPERATOR(__hsub, __hsub2, -)
CUWELD_OPERATOR(__hmul, __hmul2, *)
CUWELD_OPERATOR(__hdiv, __h2div, /)
CUWELD_FUSED(, sum)
CUWELD_FUSED(_sat, fmin(fmax(sum, 0.0), 1.0))
CUWELD_FUSED(_relu, sum < 0 ? 0 : sum)
CUWELD_BINARY(__hmin, __hmin2, fmin(a, b))
CUWELD_BINARY(__hmax, __hmax2, fmax(a, b))
CUWELD_BINARY(__hmin_nan, __hmin2_nan, a < b || a != a ? a : b)
CUWELD_BINARY(__hmax_nan, __hmax2_nan, a > b || a != a ? a : b)
CUWELD_UNARY(__hneg, __hneg2, -a)
CUWELD_UNARY(__habs, __habs2, fabs(a))
CUWELD_MATH(sqrt, sqrt(a))
CUWELD_MATH(rsqrt, 1 / sqrt(a))
CUWELD_MATH(rcp, 1 / a)
CUWELD_MATH(exp, exp(a))
CUWELD_MATH(exp2, exp2(a))
CUWELD_MATH(exp10, pow(10.0, a))
CUWELD_MATH(log, log(a))
CUWELD_MATH(log2, log2(a))
CUWELD_MATH(log10, log10(a))
CUWELD_MATH(sin, sin(a))
CUWELD_MATH(cos, cos(a))
CUWELD_MATH(tanh, tanh(a))
CUWELD_MATH(ceil, ceil(a))
CUWELD_MATH(floor, floor(a))
CUWELD_MATH(trunc, trunc(a))
CUWELD_MATH(rint, rint(a))
CUWELD_COMPARISON(eq, ==)
CUWELD_COMPARISON(ne, !=)
CUWELD_COMPARISON(lt, <)
CUWELD_COMPARISON(le, <=)
CUWELD_COMPARISON(gt, >)
CUWELD_COMPARISON(ge, >=)
#undef CUWELD_COMPARISON
#undef CUWELD_TEST
#undef CUWELD_MATH
#undef CUWELD_OPERATOR
#undef CUWELD_FUSED
#undef CUWELD_BINARY
#undef CUWELD_UNARY

inline bool __hisnan(CUWELD_ONE a) { return a != a; }
inline CUWELD_TWO __hisnan2(CUWELD_TWO a) { return {__hisnan(a.x), __hisnan(a.y)}; }
inline int __hisinf(CUWELD_ONE a) { return (float(a) == INFINITY) - (float(a) == -INFINITY); }
inline CUWELD_ONE operator+(CUWELD_ONE a) { return a; }
inline CUWELD_TWO operator+(CUWELD_TWO a) { return a; }
inline CUWELD_ONE operator-(CUWELD_ONE a) { return __hneg(a); }
inline CUWELD_TWO operator-(CUWELD_TWO a) { return __hneg2(a); }
inline CUWELD_ONE& operator++(CUWELD_ONE& a) { return a += CUWELD_ONE(1); }
inline CUWELD_ONE& operator--(CUWELD_ONE& a) { return a -= CUWELD_ONE(1); }
inline CUWELD_ONE operator++(CUWELD_ONE& a, int) { const CUWELD_ONE old = a; return ++a, old; }
inline CUWELD_ONE operator--(CUWELD_ONE& a, int) { const CUWELD_ONE old = a; return --a, old; }

#ifdef __CUDACC__
template <typename Place = cuweld::emulator::Site>
CUWELD_ONE atomicAdd(CUWELD_ONE* address, CUWELD_ONE value, Place site = cuweld::emulator::Site()) {
  return cuweld::emulator::atomically(address, site, [=](CUWELD_ONE old) { return old + value; });
}
template <typename Place = cuweld::emulator::Site>
CUWELD_TWO atomicAdd(CUWELD_TWO* address, CUWELD_TWO value, Place site = cuweld::emulator::Site()) {
  return cuweld::emulator::atomically(address, site, [=](CUWELD_TWO old) { return old + value; });
}
#endif

#undef CUWELD_ONE
#undef CUWELD_TWO
#undef CUWELD_ONE_RAW
#undef CUWELD_TWO_RAW
#undef CUWELD_BITS
#undef CUWELD_NAME
#undef CUWELD_PAIR_NAME

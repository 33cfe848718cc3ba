#include "common.cuh"

__device__ unsigned operand(int i, int salt) {
  const unsigned edges[] = {0, 1, 0x80000000, 0xffffffff, 0x7f80807f, 0x7fff8000, 32, 33};
  return i < 64 ? edges[salt == 0 ? i % 8 : (i / 8 + salt) % 8] : scramble(3 * i + salt);
}

#define TRY(...)                                                            \
  call_with_index<<<4, 128>>>([=] __device__(int i) {                       \
    const unsigned x = operand(i, 0), y = operand(i, 1), z = operand(i, 2); \
    const int a = x, b = y;                                                 \
    const unsigned long long wide = 1ull * x << 32 | y;                     \
    (void)z, (void)a, (void)b, (void)wide;                                  \
    out[i] = __VA_ARGS__;                                                   \
  });                                                                       \
  results.print(#__VA_ARGS__, 0)
#define PACKED(name) TRY(1ull * name##2(x, y) << 32 | name##4(x, y))
#define PACKED_ONE(name) TRY(1ull * name##2(x) << 32 | name##4(x))

int main() {
  Results<unsigned long long> results(512);
  unsigned long long* out = results;
  TRY(__popc(x) + 100 * __popcll(wide));
  TRY(__clz(a) + 100 * __clzll(wide));
  TRY(__ffs(a) + 100 * __ffsll(wide));
  TRY(__brev(x) ^ __brevll(wide));
  TRY(__fns(x, y % 32, b % 5));
  TRY(__mul24(a, b) + 1ull * __umul24(x, y));
  TRY(__mulhi(a, b) + 1ull * __umulhi(x, y));
  TRY(__mul64hi(wide, wide * z) ^ __umul64hi(wide, wide * z));
  TRY(__hadd(a, b) + 3ll * __rhadd(a, b) + 5ll * __uhadd(x, y) + 7ll * __urhadd(x, y));
  TRY(__sad(a, b, z) + 3ull * __usad(x, y, z));
  TRY(__byte_perm(x, y, z & 0x7777));
  TRY(__funnelshift_l(x, y, z % 40) + 3ull * __funnelshift_lc(x, y, z % 40));
  TRY(__funnelshift_r(x, y, z % 40) + 3ull * __funnelshift_rc(x, y, z % 40));
  TRY(__dp4a(a, b, 1) + 3ull * __dp4a(x, y, z));
  TRY(__dp2a_lo(a, b, 1) + 3ull * __dp2a_hi(x, y, z));
  TRY(min(a, b) + 3ull * max(x, y) + min(a, y) + llmin(a, b) + ullmax(x, wide));
  TRY(__double_as_longlong(__hiloint2double(a >> 2 & 0x3fffffff, b)) +
      __float_as_uint(__uint_as_float(x >> 2)));
  PACKED(__vadd);
  PACKED(__vsub);
  PACKED(__vaddss);
  PACKED(__vaddus);
  PACKED(__vsubss);
  PACKED(__vsubus);
  PACKED(__vhaddu);
  PACKED(__vavgs);
  PACKED(__vavgu);
  PACKED(__vmins);
  PACKED(__vmaxu);
  PACKED(__vabsdiffs);
  PACKED(__vabsdiffu);
  PACKED(__vsads);
  PACKED(__vsadu);
  PACKED(__vseteq);
  PACKED(__vcmpne);
  PACKED(__vsetlts);
  PACKED(__vcmpgeu);
  PACKED_ONE(__vneg);
  PACKED_ONE(__vnegss);
  PACKED_ONE(__vabs);
  PACKED_ONE(__vabsss);

#define LAYOUT(T) printf(#T ": %zu bytes, aligned to %zu\n", sizeof(T), alignof(T))
  LAYOUT(char3);
  LAYOUT(uchar4);
  LAYOUT(short2);
  LAYOUT(short4);
  LAYOUT(int2);
  LAYOUT(uint3);
  LAYOUT(float3);
  LAYOUT(float4);
  LAYOUT(longlong2);
  LAYOUT(double2);
  LAYOUT(double3);
  LAYOUT(dim3);
  TRY(make_uchar4(x, y, z, 1).z + make_int3(a, b, 2).y + make_ulonglong2(wide, 1).x +
      __ldg(out + i));
}

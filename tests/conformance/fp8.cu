// The 8-bit floats: every value that they hold, and every half and bfloat16 converted to them.
#include <cuda_fp8.h>

#include "common.cuh"

template <typename Function>
void show(const char* title, int count, Function function) {
  Results<double> results(count);
  double* const out = results;
  call_with_index<<<count / 256, 256>>>([=] __device__(int i) {
    const double result = function(i);
    out[i] = result != result ? -0.125 : result;
  });
  results.print(title, 3);
}
#define FOR_EACH(count, ...) \
  show(#__VA_ARGS__, count, [=] __device__(int i) -> double { return __VA_ARGS__; })

template <typename T>
__device__ T with_bits(unsigned bits) {
  T value;
  value.__x = bits;
  return value;
}
__device__ __half half_of(int bits) { return __ushort_as_half(bits); }
__device__ __nv_bfloat16 bfloat_of(int bits) { return __ushort_as_bfloat16(bits); }
// It is just off a value that a half holds, so a conversion by way of float would round twice.
__device__ double near_half(int bits) { return double(float(half_of(bits))) * (1 + 1e-12); }

template <typename One, typename Two, typename Four>
void show_format(const char* name, __nv_fp8_interpretation_t kind) {
  printf("%s: %zu, %zu and %zu bytes\n", name, sizeof(One), sizeof(Two), sizeof(Four));
  FOR_EACH(256, float(with_bits<One>(i)));
  FOR_EACH(256, float(__nv_bfloat16(with_bits<One>(i))));
  FOR_EACH(256, int(with_bits<One>(i)));
  FOR_EACH(256, static_cast<unsigned char>(with_bits<One>(i)));
  FOR_EACH(256, bool(with_bits<One>(i)));
  FOR_EACH(256, __half_raw(__nv_cvt_fp8_to_halfraw(i, kind)).x);
  FOR_EACH(65536, One(half_of(i)).__x);
  FOR_EACH(65536, One(bfloat_of(i)).__x);
  FOR_EACH(65536, One(near_half(i)).__x);
  FOR_EACH(65536, One(3 * i - 70000).__x);
  FOR_EACH(65536, __nv_cvt_float_to_fp8(bfloat_of(i), __NV_NOSAT, kind));
  FOR_EACH(256,
           __nv_cvt_halfraw2_to_fp8x2(__half2(half_of(99 * i), half_of(77 * i)), __NV_NOSAT, kind));
  FOR_EACH(256, Two(float2{i * 0.3f, i * -2.5f}).__x);
  FOR_EACH(256, Four(float4{i * 0.3f, i * -2.5f, 1, i * 1e-3f}).__x);
  FOR_EACH(256, float(__half2(with_bits<Two>(scramble(i))).y));
  FOR_EACH(256, float4(with_bits<Four>(scramble(i))).z);
}

int main() {
  show_format<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>("E4M3", __NV_E4M3);
  show_format<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>("E5M2", __NV_E5M2);
}

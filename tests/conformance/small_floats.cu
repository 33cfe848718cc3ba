#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "common.cuh"

__device__ float any_float(int i, int salt) {
  const float edges[] = {0, 1, 65504, 65520, 1e-7f, -3e-8f, 2049, 1.00390625f};
  return i < 8 ? edges[(i + salt) % 8]
               : static_cast<int>(scramble(2 * i + salt)) / 1048576.0f / (1 << i % 20);
}

#define TRY(T, T2, ...)                               \
  call_with_index<<<2, 128>>>([=] __device__(int i) { \
    const float f = any_float(i, 0);                  \
    const T x = f, y = any_float(i + 8, 1);           \
    const T2 pair(x, y);                              \
    (void)pair;                                       \
    out[i] = static_cast<float>(__VA_ARGS__);         \
  });                                                 \
  results.print(#T ": " #__VA_ARGS__, 0)
#define HALF(...) TRY(half, half2, __VA_ARGS__)
#define BRAIN(...) TRY(nv_bfloat16, nv_bfloat162, __VA_ARGS__)
#define BOTH(...)    \
  HALF(__VA_ARGS__); \
  BRAIN(__VA_ARGS__)

template <typename T, typename T2>
__global__ void accumulate(T2* sums, float* out) {
  atomicAdd(&sums[0].x, T(1.0f));
  atomicAdd(&sums[1], T2(T(0.5f), T(2.0f)));
  out[2 + threadIdx.x] = __shfl_xor_sync(0xffffffff, T(1.0f * threadIdx.x), 1);
  __syncthreads();
  if (threadIdx.x == 0) out[0] = sums[0].x, out[1] = sums[1].x + sums[1].y;
}

int main() {
  Results<float> results(256);
  float* out = results;
  BOTH(x);
  BOTH(x + y);
  BOTH(x - y);
  BOTH(x * y);
  BOTH(__hneg(__habs(x)));
  BOTH(__hfma(x, y, y));
  BOTH(__hadd_sat(x, y));
  BOTH(__hfma_relu(x, y, y));
  BOTH(__hmin(x, y));
  BOTH(__hmax(x, y));
  BOTH((x < y) + 2 * __hge(x, y) + 4 * __hisinf(x));
  BOTH(hfloor(x));
  BOTH(hrint(x));
  BOTH(__hadd2(pair, __lowhigh2highlow(pair)).y);
  BOTH(__high2float(__hfma2(pair, pair, pair)));
  BOTH((pair * pair).x);
  BOTH(__hgt2(pair, __high2float(pair) > 0 ? pair : -pair).y);
  HALF(__float2half_rz(f));
  HALF(__float2half_ru(f));
  HALF(__float2half_rd(f));
  HALF(__half2int_rn(x));
  HALF(__int2half_rn(i * 37));
  HALF(__half_as_ushort(x));
  HALF(__half22float2(__floats2half2_rn(f, 1)).x);
  HALF(__double2half(f / 3.0));
  BRAIN(__float2bfloat16_rz(f));
  BRAIN(__bfloat162int_rz(x));
  BRAIN(__bfloat16_as_ushort(x));

  Results<half2> halves(2);
  accumulate<half><<<1, 64>>>(halves.get(), out);
  results.print("half atomics");
  Results<nv_bfloat162> brains(2);
  accumulate<nv_bfloat16><<<1, 64>>>(brains.get(), out);
  results.print("bfloat16 atomics");
  printf("on the host: %g %g\n", __half2float(__float2half(0.1f)),
         __bfloat162float(__float2bfloat16(0.1f)));
}

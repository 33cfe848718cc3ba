#include "common.cuh"

constexpr unsigned every = 0xffffffff;

#define EACH_LANE(threads, ...)                                            \
  call_with_index<<<1, threads>>>([=] __device__(int i) { __VA_ARGS__; }); \
  results.print(#__VA_ARGS__, 6)

__device__ int claim_slot(int* counter) {
  const unsigned active = __activemask();
  const int leader = __ffs(active) - 1, lane = threadIdx.x % 32;
  const int first = lane == leader ? atomicAdd(counter, __popc(active)) : 0;
  return __shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1));
}

__global__ void two_dimensions(long long* out) {
  const int rank = threadIdx.x + blockDim.x * threadIdx.y;
  out[rank] = __shfl_xor_sync(every, threadIdx.y, 16);
}

__global__ void neighbours(long long* out) {
  __shared__ int values[64];
  int value = threadIdx.x;
  for (int step = 0; step < 3; ++step) {
    values[threadIdx.x] = value;
    __syncwarp();
    value += values[threadIdx.x ^ 1 << step];
    __syncwarp();
  }
  out[threadIdx.x] = value;
}

int main() {
  Results<long long> results(128);
  long long* out = results;
  EACH_LANE(64, out[i] = __shfl_sync(every, i, 37));
  EACH_LANE(64, out[i] = __shfl_sync(every, i, i * 3 - 5, 8));
  EACH_LANE(64, out[i] = __shfl_up_sync(every, i, 3));
  EACH_LANE(64, out[i] = __shfl_up_sync(every, i, 2, 4));
  EACH_LANE(64, out[i] = __shfl_down_sync(every, i, 5, 16));
  EACH_LANE(64, out[i] = __shfl_xor_sync(every, i, 9, 8));
  EACH_LANE(64, out[i] = __shfl_xor_sync(every, 1ll << (i % 63), 1));
  EACH_LANE(64, out[i] = __shfl_down_sync(every, i * 0.5, 1) * 4 +
                         __shfl_up_sync(every, i * 0.25f, 1) * 8);
  EACH_LANE(64, out[i] = __shfl_sync(every, static_cast<char>(i), 2));
  EACH_LANE(45, out[i] = __shfl_sync(every, i, 3));
  EACH_LANE(45, out[i] = __ballot_sync(every, i % 3));
  EACH_LANE(64, if (i % 32 < 20) out[i] = __ballot_sync(0xfffff, i & 1));
  EACH_LANE(64, out[i] = __ballot_sync(i & 1 ? 0xaaaaaaaa : 0x55555555, i & 2));
  EACH_LANE(64, if (i & 16) out[i] = __shfl_sync(0xffff0000, i, 20);
            out[i] += __shfl_xor_sync(every, out[i], 16));
  EACH_LANE(64, if (i % 4 == 0) return; out[i] = __ballot_sync(every, 1));
  EACH_LANE(64, out[i] = __any_sync(every, i == 3) + 2 * __all_sync(every, i < 40) +
                         4 * __uni_sync(every, i < 40));
  EACH_LANE(64, out[i] = __match_any_sync(every, i % 5));
  EACH_LANE(64, out[i] = __match_any_sync(every, i % 2 * 0.5));
  EACH_LANE(64, int same; out[i] = __match_all_sync(every, i / 40, &same); out[i] += same);
  EACH_LANE(64, out[i] = __reduce_add_sync(every, i - 40));
  EACH_LANE(64,
            out[i] = __reduce_min_sync(every, i - 40) + 1000ll * __reduce_max_sync(every, i - 40u));
  EACH_LANE(64, if (i & 8) out[i] = __reduce_xor_sync(0xff00ff00, scramble(i)) ^
                                    __reduce_or_sync(0xff00ff00, 1u * i) ^
                                    __reduce_and_sync(0xff00ff00, 1u * i));
  EACH_LANE(45, out[i] = __activemask());
  EACH_LANE(64, if (i % 3 == 0) out[i] = __activemask());
  EACH_LANE(128, if (i % 3 == 0) out[1 + claim_slot(reinterpret_cast<int*>(out))] = 1);
  two_dimensions<<<1, dim3(4, 16)>>>(out);
  results.print("two dimensions");
  neighbours<<<1, 64>>>(out);
  results.print("__syncwarp");
}

#include "common.cuh"

template <typename T>
__global__ void integers(T* out) {
  const T value = static_cast<int>(scramble(global_index())) / 8192;
  atomicMin(out, value);
  atomicMax_system(out + 1, value);
  atomicOr(out + 2, value & 0x5555);
  atomicXor(out + 3, value);
  atomicAnd(out + 4, value | 0x70);
  T seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(out + 5, expected, expected + 3);
  } while (seen != expected);
  atomicAdd(out + 6, atomicExch(out + 7, T{1}));
}

__global__ void others(unsigned* out, float* real, double* wide, unsigned short* narrow) {
  __shared__ unsigned in_block;
  if (threadIdx.x == 0) in_block = 0;
  __syncthreads();
  atomicAdd_block(&in_block, 2);
  atomicInc(out, 17);
  atomicDec(out + 1, 23);
  atomicSub(out + 2, 3);
  atomicAdd(real, 0.5f);
  atomicExch(real + 1, 2.5f);
  atomicAdd(wide, 0.25);
  atomicCAS(narrow + 1, static_cast<unsigned short>(0), static_cast<unsigned short>(9));
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(out + 3, in_block);
}

__device__ unsigned finished;
__global__ void last_block_sums(int* out) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    out[1 + blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last) atomicAdd(out, static_cast<volatile int*>(out)[1 + threadIdx.x]);
}

__global__ void under_lock(int* out) {
  while (atomicCAS(out, 0, 1) != 0) {
  }
  __threadfence();
  *static_cast<volatile int*>(out + 1) = *static_cast<volatile int*>(out + 1) + 1;
  __threadfence();
  atomicExch(out, 0);
}

// Each thread waits for the next, so they can only finish from last to first.
__global__ void waits_for_later_threads(volatile int* out) {
  const int i = global_index();
  if (i + 1 < gridDim.x * blockDim.x) {
    while (out[i + 1] == 0) {
    }
  }
  out[i] = out[i + 1] + 1;
}

__global__ void built_in(unsigned* out) {
  const unsigned own = scramble(global_index());
  __nv_atomic_add(out, 1u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_sub(out + 1, 3u, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_max(out + 2, own, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_xor(out + 3, own, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  unsigned seen = __nv_atomic_load_n(out + 4, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  while (!__nv_atomic_compare_exchange_n(out + 4, &seen, seen + 2, false, __NV_ATOMIC_RELAXED,
                                         __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)) {
  }
  __nv_atomic_store_n(out + 5, 9u, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  if (__nv_atomic_exchange_n(out + 6, 1u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE) == 0) {
    __nv_atomic_add(out + 7, 1u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
}

int main() {
  Results<> out(100);
  Results<unsigned> natural(8);
  Results<unsigned long long> longs(8);
  out[4] = natural[4] = longs[4] = 0xff;
  integers<<<20, 64>>>(out.get());
  out.print("int");
  integers<<<20, 64>>>(natural.get());
  natural.print("unsigned");
  integers<<<20, 64>>>(longs.get());
  longs.print("unsigned long long", 0);

  Results<float> real(2);
  Results<double> wide(1);
  Results<unsigned short> narrow(2);
  others<<<50, 100>>>(natural, real, wide, narrow);
  natural.print("inc, dec, sub, shared", 4);
  real.print("float");
  wide.print("double");
  narrow.print("short");

  last_block_sums<<<64, 64>>>(out);
  out.print("last block");
  under_lock<<<6, 64>>>(out);
  out.print("lock", 2);
  waits_for_later_threads<<<1, 70>>>(out);
  out.print("within a block");
  waits_for_later_threads<<<12, 3>>>(out);
  out.print("between blocks");
  Results<unsigned> ordered(8);
  built_in<<<3, 50>>>(ordered);
  ordered.print("built in");
}

// Code from before __syncwarp, which counts on the lanes of a warp moving in step.
#include "common.cuh"

__device__ void last_steps(volatile int* sums, int i) {
  sums[i] += sums[i + 32];
  sums[i] += sums[i + 16];
  sums[i] += sums[i + 8];
  sums[i] += sums[i + 4];
  sums[i] += sums[i + 2];
  sums[i] += sums[i + 1];
}

__global__ void reduce(int* out) {
  __shared__ int sums[64];
  sums[threadIdx.x] = global_index();
  __syncthreads();
  if (threadIdx.x < 32) last_steps(sums, threadIdx.x);
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void scan(int* out) {
  __shared__ volatile int sums[48];
  const int i = threadIdx.x + 16;
  int sum = threadIdx.x;
  sums[threadIdx.x] = 0;
  sums[i] = sum;
  for (int step = 1; step < 32; step *= 2) sums[i] = sum = sum + sums[i - step];
  out[threadIdx.x] = sum;
}

typedef volatile int Watched;

// Each way to spell a store through a volatile pointer.
__global__ void spellings(int* out) {
  __shared__ alignas(16) int sums[4][64];
  const int i = threadIdx.x;
  for (auto& row : sums) row[i] = i, row[i + 32] = 1;
  __syncthreads();
  volatile int* own = sums[0] + i;
  Watched* named = sums[1];
  auto deduced = (volatile int*)sums[2];
  for (int step = 32; step > 0; step /= 2) {
    *own += own[step];
    named[i] += named[i + step];
    deduced[i] += deduced[i + step];
    ((volatile int*)sums[3])[i] += ((volatile int*)sums[3])[i + step];
  }
  __syncthreads();
  out[i] = sums[i % 4][0];
}

int main() {
  Results<> out(32);
  reduce<<<8, 64>>>(out);
  out.print("reduce");
  scan<<<1, 32>>>(out);
  out.print("scan");
  spellings<<<1, 32>>>(out);
  out.print("spellings");
}

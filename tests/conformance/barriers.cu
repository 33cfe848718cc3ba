#include <initializer_list>

#include "common.cuh"

__device__ __noinline__ int block_sum(int value) {
  __shared__ int partial[1024];
  partial[threadIdx.x] = value;
  __syncthreads();
  for (unsigned stride = 512; stride > 0; stride /= 2) {
    if (threadIdx.x < stride && threadIdx.x + stride < blockDim.x)
      partial[threadIdx.x] += partial[threadIdx.x + stride];
    __syncthreads();
  }
  const int sum = partial[0];
  __syncthreads();
  return sum;
}

__global__ void sums(int* out) {
  const int total = block_sum(global_index()) - block_sum(1);
  if (threadIdx.x == blockDim.x - 1) out[blockIdx.x] = total;
}

__global__ void after_returns(int* out, unsigned first, unsigned end) {
  __shared__ int values[96];
  if (threadIdx.x < first || threadIdx.x >= end) return;
  values[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x - first] = values[end - 1 - (threadIdx.x - first)];
}

__global__ void votes(int* out) {
  const int rank = threadIdx.x + blockDim.x * threadIdx.y;
  const int count = __syncthreads_count(rank % 3 == 0);
  const int none = __syncthreads_count(0);
  out[rank] = count * 10000 + none + __syncthreads_and(rank < 70) * 1000 +
              __syncthreads_and(rank < 69) * 100 + __syncthreads_or(rank == 69) * 10 +
              __syncthreads_or(0);
}

__global__ void transpose(const int* in, int* out) {
  __shared__ int tile[16][17];
  tile[threadIdx.y][threadIdx.x] =
      in[(blockIdx.y * 16 + threadIdx.y) * 48 + blockIdx.x * 16 + threadIdx.x];
  __syncthreads();
  out[(blockIdx.x * 16 + threadIdx.y) * 32 + blockIdx.y * 16 + threadIdx.x] =
      tile[threadIdx.x][threadIdx.y];
}

__global__ void keeps_locals(float* out) {
  float many[2000];
  for (int i = 0; i < 2000; ++i) many[i] = (i + threadIdx.x) % 7;
  double sum = 0;
  for (int i = threadIdx.x % 5; i < 2000; i += 5) {
    __syncthreads();
    sum += many[i];
  }
  out[global_index()] = sum;
}

int main() {
  Results<> out(48 * 32), in(48 * 32);
  for (int threads : {1, 33, 256, 1024}) {
    sums<<<20, threads>>>(out);
    out.print("sums");
  }
  after_returns<<<1, 96>>>(out, 0, 64);
  out.print("last warp returned");
  after_returns<<<1, 96>>>(out, 32, 96);
  out.print("first warp returned");
  after_returns<<<1, 96>>>(out, 5, 41);
  out.print("some lanes returned");
  votes<<<1, dim3(10, 7)>>>(out);
  out.print("votes", 1);
  for (int i = 0; i < 48 * 32; ++i) in[i] = i;
  transpose<<<dim3(3, 2), dim3(16, 16)>>>(in, out);
  out.print("transpose");
  Results<float> totals(128);
  keeps_locals<<<2, 64>>>(totals);
  totals.print("locals");
}

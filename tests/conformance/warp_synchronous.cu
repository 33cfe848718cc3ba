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

struct Pair {
  int sum, other;
};
struct Holder {
  volatile int* sums;
  __device__ volatile int& operator[](int i) const { return sums[i]; }
};

__device__ void add_to(volatile int& sum, volatile int& term) { sum += term; }
template <typename Pointer>
__device__ void add_through(Pointer sums, int i, int step) {
  sums[i] = sums[i] + sums[i + step];
}
template <typename T>
__device__ void add_deduced(T& sum, int term) {
  sum += term;
}

// The same where the text of the store does not show that it is volatile.
__global__ void hidden(int* out) {
  __shared__ int sums[5][64];
  __shared__ Pair pairs[64];
  const int i = threadIdx.x;
  for (auto& row : sums) row[i] = i, row[i + 32] = 1;
  pairs[i].sum = i, pairs[i + 32].sum = 1;
  __syncthreads();
  volatile Pair* watched = pairs;
  volatile int* rows[] = {sums[0], sums[1], sums[2], sums[3], sums[4]};
  const Holder holder{rows[3]};
  int last = 0;
  for (int step = 32; step > 0; step /= 2) {
    watched[i].sum += (watched + i + step)->sum;
    add_to(rows[0][i], rows[0][i + step]);
    add_through(rows[1], i, step);
    add_deduced(rows[2][i], rows[2][i + step]);
    holder[i] += holder[i + step];
    last = rows[4][i] = rows[4][i] + rows[4][i + step];
  }
  __syncthreads();
  out[i] = i < 5 ? sums[i][0] : i == 5 ? pairs[0].sum : last * 0;
}

// The lanes meet again after a branch, and see what one of them has stored.
__global__ void broadcast(int* out) {
  __shared__ volatile int leader;
  __shared__ volatile int counts[32];
  if (threadIdx.x == 31) leader = 42;
  counts[threadIdx.x] = leader;
  counts[threadIdx.x]++;
  out[threadIdx.x] = counts[31 - threadIdx.x];
}

struct Sum {
  int value;
  __device__ void operator+=(const volatile Sum& other) volatile { value += other.value; }
};

__device__ int add_and_return(volatile int* sums, int i, int step) {
  return sums[i] = sums[i] + sums[i - step];
}

// A store need not be a statement of its own.
__global__ void within_expressions(int* out) {
  __shared__ volatile int sums[2][64];
  __shared__ volatile Sum objects[64];
  const int i = threadIdx.x + 32;
  for (auto& row : sums) row[i - 32] = 0, row[i] = 1;
  objects[i - 32].value = 0, objects[i].value = 1;
  int total = 0;
  for (int step = 1; step < 32; step *= 2) {
    const int sum = sums[0][i] += sums[0][i - step];
    total = sum + 100 * add_and_return(sums[1], i, step);
    objects[i] += objects[i - step];
  }
  out[threadIdx.x] = total + 10000 * objects[i].value;
}

int main() {
  Results<> out(32);
  reduce<<<8, 64>>>(out);
  out.print("reduce");
  scan<<<1, 32>>>(out);
  out.print("scan");
  spellings<<<1, 32>>>(out);
  out.print("spellings");
  hidden<<<1, 32>>>(out);
  out.print("hidden");
  broadcast<<<1, 32>>>(out);
  out.print("broadcast");
  within_expressions<<<1, 32>>>(out);
  out.print("within expressions");
}

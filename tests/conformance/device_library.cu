#undef NDEBUG
#include <cassert>

#include "common.cuh"

__global__ void prints(int* out) {
  *out = printf("%d %5.2f %s %c %llx %%\n", -1, 2.5f, "text", 'c', 1ull << 40);
  std::printf("no arguments\n");
}

__global__ void prints_in_turn() {
  for (int turn = 2; turn >= 0; --turn) {
    if (threadIdx.x == turn) printf("thread %d\n", threadIdx.x);
    __syncthreads();
  }
}

__host__ __device__ void greet(const char* side) { printf("from the %s\n", side); }
__global__ void greets() { greet("device"); }

__global__ void allocates(int** kept, int* out) {
  int* numbers = static_cast<int*>(malloc(16 * sizeof(int)));
  memset(numbers, 0, 16 * sizeof(int));
  numbers[3] = global_index();
  kept[global_index()] = numbers;
  int* one = new int(5);
  out[global_index()] = *one + (malloc(size_t{1} << 30) == nullptr);
  delete one;
}

__global__ void frees(int** kept, int* out) {
  out[global_index()] = kept[global_index()][3];
  free(kept[global_index()]);
}

__global__ void waits(int* out) {
  const long long start = clock64();
  __nanosleep(100);
  while (clock64() - start < 1000) {
  }
  *out = 1;
}

__global__ void asserts(int n) { assert(threadIdx.x < n); }

int main() {
  Results<> out(64);
  prints<<<1, 1>>>(out);
  puts("the host prints first");
  out.print("printf returned", 1);
  prints_in_turn<<<1, 3>>>();
  greets<<<1, 1>>>();
  greet("host");
  finish();

  Results<int*> kept(64);
  allocates<<<2, 32>>>(kept, out);
  out.print("malloc");
  frees<<<2, 32>>>(kept, out);
  out.print("free");
  waits<<<1, 1>>>(out);
  out.print("clock", 1);

  asserts<<<1, 4>>>(4);
  SHOW(cudaDeviceSynchronize());
  asserts<<<1, 4>>>(3);
  SHOW(cudaDeviceSynchronize());
}

#include "common.cuh"

__constant__ float taps[4] = {1, 2, 3, 4};
__device__ int counter, limits[2] = {5, 6};
static __device__ __constant__ int2 corner;
__managed__ int visible = 40;
namespace settings {
__device__ double scale{1.5};
}
template <typename T>
__device__ T typed;
struct Parameters {
  int offset;
  float* unused;
};
__constant__ Parameters parameters;
extern __shared__ int everywhere[];

__device__ int twice(int x) { return 2 * x; }
__device__ int thrice(int x) { return 3 * x; }
__device__ int (*operations[2])(int) = {twice, thrice};

__global__ void read_all(int* out) {
  atomicAdd(&counter, 1);
  out[threadIdx.x] = taps[threadIdx.x] * settings::scale + limits[threadIdx.x % 2] + corner.y +
                     parameters.offset + typed<int> + operations[threadIdx.x % 2](100);
  if (threadIdx.x == 0) visible += 2;
}

template <typename T, int size>
__global__ void reverse(T* out) {
  __shared__ T tile[size], spare[2][3];
  static __shared__ __align__(16) int first;
  __shared__ struct {
    int value;
  } wrapped;
  tile[threadIdx.x] = global_index();
  if (threadIdx.x == 0) first = spare[1][2] = wrapped.value = blockIdx.x;
  __syncthreads();
  out[global_index()] = tile[size - 1 - threadIdx.x] + first + spare[1][2] + wrapped.value;
}

template <typename T>
__device__ T* dynamic() {
  extern __shared__ __align__(16) unsigned char bytes[];
  return reinterpret_cast<T*>(bytes);
}

__global__ void aliases(int* out) {
  extern __shared__ unsigned same[];
  __shared__ int apart[64];
  dynamic<int>()[threadIdx.x] = global_index();
  apart[threadIdx.x] = 1000;
  __syncthreads();
  out[global_index()] = everywhere[(threadIdx.x + 1) % 64] + same[63] + apart[0];
}

struct Shape {
  __device__ virtual int sides() const = 0;
};
struct Square : Shape {
  __device__ Square(int n) : count{n}, unused(0) {}
  __device__ int sides() const override { return count; }
  __device__ int operator()(int x) const { return x + unused; }
  int count, unused;
};
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__device__ __noinline__ int next_ticket() {
  static int tickets = 10;
  return tickets++;
}
__global__ void objects(int* out) {
  const Square square(4);
  out[0] = static_cast<const Shape&>(square).sides();
  out[1] = factorial(square(5));
  out[2] = next_ticket();
  out[3] = next_ticket();
}

int main() {
  Results<> out(64 * 50);
  const float tap = 10;
  const int2 place = make_int2(1, 20);
  const Parameters values = {300, nullptr};
  const int thousand = 1000;
  OK(cudaMemcpyToSymbol(taps, &tap, sizeof tap, 2 * sizeof tap));
  OK(cudaMemcpyToSymbolAsync(corner, &place, sizeof place));
  OK(cudaMemcpyToSymbol(parameters, &values, sizeof values));
  OK(cudaMemcpyToSymbol(typed<int>, &thousand, sizeof thousand));
  read_all<<<1, 4>>>(out);
  out.print("globals");
  int count = 0;
  size_t bytes = 0;
  void* address = nullptr;
  OK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
  OK(cudaGetSymbolSize(&bytes, taps));
  printf("counter %d, managed %d, size %zu\n", count, visible, bytes);
  OK(cudaGetSymbolAddress(&address, limits));
  OK(cudaMemcpy(out, address, 2 * sizeof(int), cudaMemcpyDefault));
  out.print("by address", 2);
  SHOW(cudaMemcpyToSymbol(taps, &tap, sizeof tap, sizeof taps));
  SHOW(cudaMemcpyToSymbol(count, &tap, sizeof tap));
  SHOW(cudaMemcpyToSymbol(taps, &tap, sizeof tap, 0, cudaMemcpyDeviceToHost));
  cudaGetLastError();

  reverse<int, 64><<<50, 64>>>(out);
  out.print("static shared");
  aliases<<<50, 64, 64 * sizeof(int)>>>(out);
  out.print("dynamic shared");
  objects<<<1, 1>>>(out);
  out.print("objects", 4);
}

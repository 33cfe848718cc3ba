// However a kernel is declared, its address finds it, and what is said of it is the device's truth.
#include <type_traits>

#include "common.cuh"

#ifdef __CUDA_ARCH__
#define SIDE 1
#define MOST_THREADS 512
#else
#define SIDE 2
#define MOST_THREADS 256
#endif

template <typename T>
struct Box {
  T value;
};

__global__ void overloaded(int* out) { *out = 1; }
__global__ void overloaded(int* out, int) { *out = 2; }
template <typename T>
__global__ void overloaded(T* out) {
  *out = 3;
}
template <>
__global__ void overloaded(short* out) {
  *out = 4;
}
template <>
__global__ void overloaded<char>(char* out) {
  *out = 5;
}

// clang-format off
template <int n, typename std::enable_if<n < 2, int>::type = 0>
                  // clang-format on
                  __global__ void chosen(int* out) {
  *out = 6;
}
template <int n, typename std::enable_if<1 < n, int>::type = 0>
__global__ void chosen(int* out) {
  *out = 7;
}
template <template <typename> class Holder, typename, size_t = 1 << 3, int... values>
__global__ void unnamed(int* out) {
  *out = sizeof(Holder<int>) + sizeof...(values);
}
template <typename... T>
__global__ void packed(int* const out, T...) {
  *out = 9 + sizeof...(T);
}
namespace outer {
__global__ void qualified(int* qualified);
}
__global__ void outer::qualified(int* qualified) { *qualified = 10; }

template <typename... T>
void launch_by_address(const char* title, void (*kernel)(T...)) {
  Results<> out(1);
  int* pointer = out;
  int other = 0;
  void* arguments[] = {&pointer, &other, &other};
  OK(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), 1, 1, arguments, 0, nullptr));
  out.print(title);
}

__global__ void by_reference(int& out, const Box<int>& box) { out = box.value; }

struct Small {
  int value;
};
typedef int* __restrict__ Output;
__global__ void in_place(Output out, const __grid_constant__ Small small) {
  *out = small.value + __isGridConstant(&small);
}

// A lambda that only the host has must not make the others change places.
void launch_lambdas(int* out) {
#ifndef __CUDA_ARCH__
  [] {}();
#endif
  call_with_index<<<1, 1>>>([=] __device__(int) { out[0] = 1; });
  call_with_index<<<1, 1>>>([=] __device__(int) { out[1] = 2; });
}

__global__ void __launch_bounds__(MOST_THREADS) bounded(int*);
__global__ void bounded(int* out) {
  __shared__ int tile[MOST_THREADS];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) *out = tile[blockDim.x - 1];
}

template <int>
static __global__ void side(int* out) {
  *out = SIDE;
}

// The program's own constructors come after the kernels are known.
const cudaError_t at_start =
    cudaFuncSetAttribute(side<2>, cudaFuncAttributeMaxDynamicSharedMemorySize, 100);

void not_a_kernel() { printf("this must not run\n"); }

int main() {
  launch_by_address<int*>("overload", overloaded);
  launch_by_address("by count", static_cast<void (*)(int*, int)>(overloaded));
  launch_by_address("template", overloaded<int>);
  launch_by_address("specialised", overloaded<short>);
  launch_by_address("specialised by name", overloaded<char>);
  launch_by_address("below", chosen<1>);
  launch_by_address("above", chosen<2>);
  launch_by_address("unnamed", unnamed<Box, void, 0, 1, 2, 3, 4>);
  launch_by_address("pack", packed<int, int>);
  launch_by_address("qualified", outer::qualified);

  Results<> out(2);
  out[1] = 11;
  by_reference<<<1, 1>>>(out[0], *reinterpret_cast<Box<int>*>(out + 1));
  out.print("references");

  in_place<<<1, 1>>>(out, {20});
  out.print("grid constant");
  launch_lambdas(out);
  out.print("lambdas");

  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, bounded));
  printf("bounds %d, shared %zu\n", attributes.maxThreadsPerBlock, attributes.sharedSizeBytes);
  bounded<<<1, 512>>>(out);
  out.print("bounded");

#ifdef __CUDA_ARCH__
  if (false)
#endif
    side<0><<<1, 1>>>(out);
  out.print("never launched in the device's pass");
#ifndef __CUDA_ARCH__
  side<1><<<1, 1>>>(out);
#endif
  printf("only in the host's pass: %s\n", cudaGetLastError() == cudaSuccess ? "runs" : "fails");
  SHOW(at_start);
  printf("not a kernel: %s\n",
         cudaFuncGetAttributes(&attributes, not_a_kernel) == cudaSuccess ? "found" : "fails");
}

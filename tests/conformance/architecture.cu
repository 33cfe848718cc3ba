#include <string>

#include "common.cuh"

#ifdef __CUDA_ARCH__
#define SIDE 1
#else
#define SIDE 2
#endif

__host__ __device__ int plain() { return SIDE; }
__host__ __device__ inline int in_line() { return SIDE; }
static __host__ __device__ int internal() { return SIDE; }
template <typename T>
__host__ __device__ T generic() {
  return SIDE;
}
__host__ __device__ int through_another() { return 10 * in_line() + plain(); }
struct Sided {
  __host__ __device__ Sided() : built_on(SIDE) {}
  __host__ __device__ virtual int side() const { return SIDE; }
  int built_on;
};

__device__ int (*pointer)() = in_line;
__constant__ int offset;
__managed__ int managed = 5;
static __device__ int total;

int constructions = 0;
const std::string constructed = (++constructions, "once");

template <typename T>
__global__ void ask(T* out) {
  __shared__ int shared;
  shared = offset;
  const Sided object;
  const int answers[] = {
      plain(),       in_line(),       internal(), generic<int>(), through_another(),
      object.side(), object.built_on, pointer(),  shared,         managed++};
  for (int i = 0; i < 10; ++i) out[i] = answers[i];
#if __CUDA_ARCH__ >= 700
  total = __reduce_add_sync(1, 700);
#elif defined(__CUDA_ARCH__)
  total = -1;
#else
  asm("trap;");
#endif
}

int main() {
  Results<> out(10);
  const int seven = 7;
  OK(cudaMemcpyToSymbol(offset, &seven, sizeof seven));
  ask<<<1, 1>>>(out.get());
  out.print("device", 10);
  int* data = out;
  auto lambda = [=] __host__ __device__(int i) { data[i] = SIDE; };
  call_with_index<<<1, 1>>>(lambda);
  finish();
  lambda(1);
  out.print("lambda", 2);
  int result = 0;
  OK(cudaMemcpyFromSymbol(&result, total, sizeof result));
  const Sided object;
  printf("host: %d %d %d %d %d %d %d\n", plain(), in_line(), internal(), generic<int>(),
         through_another(), object.side(), object.built_on);
  printf("total %d, managed %d, constructed %s: %d\n", result, managed, constructed.c_str(),
         constructions);
}

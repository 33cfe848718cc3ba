// A function that is merely called clock or free is the program's own, and device code has a heap,
// static variables and a way of rounding that are not the host's.
#include <cfenv>

#include "common.cuh"

namespace timing {
__device__ int clock() { return 42; }
__device__ int now() { return clock(); }
}  // namespace timing

struct Pool {
  int calls;
  __device__ int use_later_members() {
    free(malloc(8));
    printf("not the C library's");
    return calls;
  }
  __device__ void free(void*) { calls += 1; }
  __device__ void* malloc(size_t);
  __device__ void printf(const char*) { calls += 100; }
};
__device__ void* Pool::malloc(size_t bytes) {
  calls += bytes;
  return nullptr;
}

struct Derived : Pool {
  __device__ int use_inherited() {
    free(nullptr);
    return calls;
  }
};

__device__ void free(int* counter, int step) { *counter += step; }

__global__ void own(int* out) {
  const auto malloc = [](int value) { return 2 * value; };
  out[0] = timing::now();
  out[1] = Pool{0}.use_later_members();
  out[2] = Derived().use_inherited();
  out[3] = malloc(21);
  free(out + 4, 5);
}

__global__ void allocate(int* out, size_t bytes) {
  void* (*const through_pointer)(size_t) = malloc;
  void* const block = through_pointer(bytes);
  out[0] = block != nullptr;
  free(block);
  char* volatile text = new char[bytes];
  out[1] = text != nullptr;
  delete[] text;
}

__global__ void divide(float* out, float a, float b) {
  out[0] = a / b;
  out[1] = a / out[1];
  out[2] = 1e-38f / (b * 1000);
}

__global__ void count(int* out) {
  static int calls = 5;
  *out = calls++;
}

void count_twice() {
  Results<> out(1);
  count<<<1, 1>>>(out);
  count<<<1, 1>>>(out);
  out.print("a function's static variable");
}

int main() {
  count_twice();
  OK(cudaDeviceReset());
  count_twice();

  Results<> out(5);
  own<<<1, 1>>>(out);
  out.print("own");
  allocate<<<1, 1>>>(out, 1 << 20);
  out.print("fits", 2);
  allocate<<<1, 1>>>(out, 64 << 20);
  out.print("too large", 2);

  // The host's way of rounding and its traps are not the device's.
  Results<float> quotients(3);
  fesetround(FE_DOWNWARD);
  feenableexcept(FE_DIVBYZERO);
  divide<<<1, 1>>>(quotients, 1, 3);
  finish();
  const bool is_kept = fegetround() == FE_DOWNWARD && fegetexcept() == FE_DIVBYZERO;
  fesetenv(FE_DFL_ENV);
  quotients.print("quotients");
  printf("the host's settings are kept: %d\n", is_kept);
}

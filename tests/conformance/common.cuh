// What the conformance programs share. Each prints only what every GPU must agree on.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

// Prints a call and the name of its result.
#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

#define OK(...) require((__VA_ARGS__), __LINE__)
inline void require(cudaError_t status, int line) {
  if (status != cudaSuccess) {
    printf("line %d: %s\n", line, cudaGetErrorName(status));
    exit(1);
  }
}

inline void finish() {
  OK(cudaGetLastError());
  OK(cudaDeviceSynchronize());
}

// Zeroed managed memory.
template <typename T = int>
class Results {
 public:
  explicit Results(int count) : count_(count) {
    OK(cudaMallocManaged(&data_, count * sizeof(T)));
    memset(static_cast<void*>(data_), 0, count * sizeof(T));
  }
  ~Results() { cudaFree(data_); }
  Results(const Results&) = delete;

  operator T*() const { return data_; }
  T* get() const { return data_; }

  // Waits, prints the first values and a hash of all, and clears them.
  void print(const char* title, int shown = 8) {
    finish();
    unsigned long long hash = 0;
    for (size_t i = 0; i < count_ * sizeof(T); ++i) {
      hash = (hash ^ reinterpret_cast<unsigned char*>(data_)[i]) * 0x100000001b3 + 1;
    }
    printf("%s:", title);
    for (int i = 0; i < shown && i < count_; ++i) printf(" %.10g", static_cast<double>(data_[i]));
    printf(" #%016llx\n", hash);
    memset(static_cast<void*>(data_), 0, count_ * sizeof(T));
  }

 private:
  T* data_;
  int count_;
};

__host__ __device__ inline unsigned scramble(unsigned x) {
  x = (x ^ x >> 16) * 0x45d9f3b + 1;
  x = (x ^ x >> 15) * 0x2c1b3c6d;
  return x ^ x >> 16;
}

__device__ inline int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <typename Function>
__global__ void call_with_index(Function function) {
  function(global_index());
}

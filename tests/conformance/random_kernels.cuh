// What the programs of random_kernels.py share: the things that kernels use, and their launches.
#pragma once

#include <cooperative_groups.h>

#include <cstdio>
#include <vector>

namespace cg = cooperative_groups;

typedef unsigned word;
constexpr int input_words = 4096;
constexpr int blocks = 3;
const int three = 3;
__device__ unsigned device_word = 77;
__constant__ unsigned table[4] = {3, 1, 4, 1};

struct Settings {
  int turns;
  unsigned* sums;
};

// Each of these changes a variable without an assignment to it in the kernel's text.
__device__ void bump(unsigned& value, unsigned by) { value += by; }
__device__ void bump_at(unsigned* value, unsigned by) { *value += by; }
struct Link {
  __device__ Link(unsigned& to) : target(&to) {}
  unsigned* target;
};
struct AtEnd {
  __device__ ~AtEnd() { *target = *target * 5 + 1; }
  unsigned* target;
};

// Each of these differs between threads with no threadIdx in the kernel's text.
__device__ unsigned own_column() { return threadIdx.x; }
struct Column {
  unsigned value = threadIdx.x;
};

__device__ unsigned mix(unsigned a, unsigned b) { return (a ^ b >> 3) * 2654435761u + b; }

// The first three can be inlined, and the last cannot.
__device__ void wait_for(const cg::thread_block& block) { block.sync(); }
template <int lanes, typename Value>
__device__ Value sum_of(Value a) {
  for (int b = lanes / 2; b > 0; b /= 2) a += __shfl_xor_sync(~0u, a, b);
  return a;
}
__device__ unsigned hand_round(unsigned c, unsigned places[], int own, int count) {
  places[own] = c++;
  __syncthreads();
  c += places[(own + 1) % count];
  __syncthreads();
  return c;
}
__device__ void wait_unless(bool skips) {
  if (skips) return;
  __syncthreads();
}

using Kernel = void (*)(const unsigned*, unsigned*, int, Settings);

// Prints a hash of all that the kernel writes, for each shape of block.
inline void run(const char* name, Kernel kernel, bool needs_whole_warps) {
  static std::vector<unsigned> words(input_words);
  static unsigned *in, *out;
  const size_t bytes = input_words * sizeof(unsigned);
  if (in == nullptr) {
    for (int i = 0; i < input_words; ++i) words[i] = i * 2654435761u >> 7;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, words.data(), bytes, cudaMemcpyHostToDevice);
  }
  std::printf("%s", name);
  for (const dim3 block : {dim3(96), dim3(32, 2, 2), dim3(16, 4), dim3(9, 5), dim3(1)}) {
    if (needs_whole_warps && block.x % 32 != 0) continue;
    cudaMemset(out, 0, bytes);
    kernel<<<blocks, block>>>(in, out, 150, {2, out + input_words - 8});
    const cudaError_t error = cudaMemcpy(words.data(), out, bytes, cudaMemcpyDeviceToHost);
    unsigned hash = error;
    for (const unsigned one : words) hash = hash * 31 + one;
    std::printf(" %08x", hash);
  }
  std::printf("\n");
}

// What the two benchmark programs share. Each prints a line a kernel: name, seconds, checksum.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <type_traits>
#include <vector>

// X(kernel, type of its numbers, n, block's width, block's height, numbers for each thread)
#define FOR_EACH_CASE(X)                  \
  X(saxpy, float, 2048, 256, 1, 1)        \
  X(hash, int, 2048, 256, 1, 1)           \
  X(grid_stride, float, 2048, 256, 1, 64) \
  X(collatz, int, 512, 256, 1, 1)         \
  X(stencil, float, 2048, 16, 16, 1)      \
  X(blur, int, 1024, 32, 8, 1)            \
  X(plain_matmul, float, 256, 16, 16, 1)  \
  X(reverse, int, 2048, 128, 1, 1)        \
  X(transpose, float, 2048, 16, 16, 1)    \
  X(histogram, int, 2048, 256, 1, 1)      \
  X(tree_sum, float, 2048, 256, 1, 1)     \
  X(shuffle_sum, float, 2048, 256, 1, 1)  \
  X(scan, int, 1024, 256, 1, 1)           \
  X(bitonic_sort, int, 512, 256, 1, 1)    \
  X(matmul, float, 512, 16, 16, 1)

struct Case {
  const char* name;
  bool has_floats;
  int side;
  unsigned block[2];
  unsigned numbers_for_thread;

  unsigned blocks(int axis) const {
    if (block[1] > 1) return side / block[axis];
    return axis == 0 ? side * side / block[0] / numbers_for_thread : 1;
  }
};

// Arguments: how many times smaller than usual each side is, and how many rounds to run.
struct Settings {
  Settings(int argc, char** argv)
      : shrink(argc > 1 ? std::atoi(argv[1]) : 1), rounds(argc > 2 ? std::atoi(argv[2]) : 9) {}

  std::vector<Case> cases() const {
#define CASE(name, type, side, width, height, each) \
  {#name, std::is_floating_point<type>::value, side / shrink, {width, height}, each},
    return {FOR_EACH_CASE(CASE)};
#undef CASE
  }

  template <typename Run>
  double best_time(Run run) const {
    double best = 1e9;
    for (int round = 0; round < rounds; ++round) {
      const auto start = std::chrono::steady_clock::now();
      run();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      best = std::min(best, taken.count());
    }
    return best;
  }

  int shrink;
  int rounds;
};

// The bits of each number. Floats are small and whole, so that the order of a sum does not change
// it.
inline std::vector<unsigned> input_for(const Case& one) {
  std::vector<unsigned> words(2 * one.side * one.side);
  std::mt19937 random;
  for (unsigned& word : words) {
    word = random() % 65536;
    const float small = static_cast<float>(word % 7);
    if (one.has_floats) std::memcpy(&word, &small, sizeof word);
  }
  return words;
}

inline void report(const Case& one, double seconds, const std::vector<unsigned>& out) {
  unsigned long long checksum = 0;
  for (const unsigned word : out) checksum = checksum * 31 + word;
  std::printf("%s %g %llu\n", one.name, seconds, checksum);
}

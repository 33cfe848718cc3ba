// What the three benchmark programs share. Each prints a line a kernel: name, seconds, checksum.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Case {
  const char* name;
  int side;
  unsigned block[2];

  unsigned blocks(int axis) const {
    return block[1] > 1 ? side / block[axis] : axis == 0 ? side * side / block[0] : 1;
  }
};

// Arguments: how many times smaller than usual each side is, and how many rounds to run.
struct Settings {
  Settings(int argc, char** argv)
      : shrink(argc > 1 ? std::atoi(argv[1]) : 1), rounds(argc > 2 ? std::atoi(argv[2]) : 9) {}

  std::vector<Case> cases() const {
    const int side = 2048 / shrink;
    return {{"saxpy", side, {256, 1}},
            {"stencil", side, {16, 16}},
            {"tree_sum", side, {256, 1}},
            {"matmul", side / 4, {16, 16}},
            {"shuffle_sum", side, {256, 1}}};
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

// Small whole numbers, so that the order of a sum does not change it.
inline std::vector<float> input_for(const Case& one) {
  std::vector<float> values(2 * one.side * one.side);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i * i % 7);
  return values;
}

inline void report(const Case& one, double seconds, const std::vector<float>& out) {
  double checksum = 0;
  for (size_t i = 0; i < out.size(); ++i) checksum += out[i] * static_cast<double>(i % 5 + 1);
  std::printf("%s %g %.0f\n", one.name, seconds, checksum);
}

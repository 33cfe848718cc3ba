// Calls two samples' wrappers from several host threads at once, each thread with its own data.
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

#include "filter.hpp"
#include "heat.h"

static std::atomic<int> wrong;

static void work(int number) {
  const std::vector<double> values(5000, number);
  const size_t bytes = values.size() * sizeof(double);
  double *a = nullptr, *zeros = nullptr;
  check(cudaMalloc(&a, bytes));
  check(cudaMalloc(&zeros, bytes));
  check(cudaMemcpy(a, values.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemset(zeros, 0, bytes));
  DeviceImage<float> in(9, 9), out(9, 9);
  in.upload(std::vector<float>(81, 1));
  const SeparableFilter filter({float(number)});
  for (int round = 0; round < 300; ++round) {
    double residual = 0;
    check(heat_residual(a, zeros, values.size(), &residual));
    filter.apply(in, out);
    wrong += residual != 5000 * number * number || out.download()[40] != number * number;
  }
}

int main() {
  std::vector<std::thread> threads;
  for (int number = 1; number <= 4; ++number) threads.emplace_back(work, number);
  for (std::thread& thread : threads) thread.join();
  std::printf("%d results are wrong\n", wrong.load());
}

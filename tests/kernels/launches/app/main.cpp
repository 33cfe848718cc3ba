// Checks launches and reductions. With an argument it also checks sizes that need a large GPU.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "launches/device_array.hpp"
#include "launches/least.hpp"
#include "launches/mark.hpp"
#include "launches/number.hpp"
#include "launches/total.hpp"

using namespace launches;

#define EXPECT(condition)                               \
  if (!(condition)) {                                   \
    std::printf("line %d: %s\n", __LINE__, #condition); \
    std::exit(1);                                       \
  }

// Each element must be visited once, with its own indices.
static void check_indices(int a, int b, int c, int d) {
  DeviceArray<long long> on_device(std::vector<long long>(size_t(a) * b * c * d));
  check(number(on_device.data(), a, b, c, d), "number");
  const std::vector<long long> x = on_device.to_host();
  for (long long at = 0; at < static_cast<long long>(x.size()); ++at) {
    EXPECT(x[at] == 1 + at / d / c / b * 7 + at / d / c % b * 5 + at / d % c * 3 + at % d);
  }
}

static float sum_of(const float* x, size_t rows, size_t columns, cudaStream_t stream = nullptr) {
  float* on_device = nullptr;
  float sum = -1;
  check(cudaMallocAsync(reinterpret_cast<void**>(&on_device), sizeof sum, stream), "allocating");
  check(total(stream, x, on_device, rows, columns), "total");
  check(cudaMemcpyAsync(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost, stream), "the copy");
  check(cudaFreeAsync(on_device, stream), "freeing");
  check(cudaStreamSynchronize(stream), "waiting");
  return sum;
}

static float least_of(const std::vector<float>& values) {
  const DeviceArray<float> x(values);
  DeviceArray<float> result(1);
  check(least(x.data(), result.data(), static_cast<int>(values.size())), "least");
  return result.to_host()[0];
}

static void check_reductions(size_t rows, int rounds) {
  const DeviceArray<float> ones(std::vector<float>(3 * 4099, 1));
  for (const size_t columns : {0, 1, 255, 2048, 4099}) {
    EXPECT(sum_of(ones.data(), 3, columns) == 3 * columns);
  }
  EXPECT(least_of({}) == INFINITY);
  EXPECT(least_of({4, 2, 3}) == 2);
  EXPECT(std::isnan(least_of({4, NAN, 3})));

  std::vector<float> values(rows * 101);
  for (size_t at = 0; at < values.size(); ++at) values[at] = std::sin(float(at)) * float(at % 1000);
  const DeviceArray<float> x(values);
  std::vector<float> alone;
  for (size_t skipped = 0; skipped < 3; ++skipped)
    alone.push_back(sum_of(x.data(), rows - skipped, 101));
  std::vector<std::thread> threads;
  for (size_t skipped = 0; skipped < 3; ++skipped) {
    threads.emplace_back([&, skipped] {
      cudaStream_t stream = nullptr;
      check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "a stream");
      for (int round = 0; round < rounds; ++round) {
        EXPECT(sum_of(x.data(), rows - skipped, 101, stream) == alone[skipped]);
      }
      cudaStreamDestroy(stream);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

// The wrappers neither report an earlier error nor take it from the program.
static void check_earlier_error() {
  void* too_much = nullptr;
  EXPECT(cudaMalloc(&too_much, size_t{1} << 50) == cudaErrorMemoryAllocation);
  check_indices(2, 3, 4, 5);
  EXPECT(least_of({1}) == 1);
  EXPECT(cudaGetLastError() == cudaErrorMemoryAllocation);
}

static void check_huge(int rows, int columns) {
  const size_t count = size_t(rows) * columns;
  DeviceArray<unsigned char> x(count);
  check(cudaMemset(x.data(), 0, count), "cudaMemset");
  check(mark(x.data(), rows, columns), "mark");
  const std::vector<unsigned char> marks = x.to_host();
  for (size_t i = 0, at = 0; i < size_t(rows); ++i) {
    for (size_t j = 0; j < size_t(columns); ++j, ++at) EXPECT(marks[at] == 1 + (3 * i + j) % 128);
  }
}

static void check_huge_sum() {
  const size_t rows = 70001, columns = 40009;
  DeviceArray<float> x(rows * columns);
  const float ends[] = {3, 4};
  check(cudaMemset(x.data(), 0, x.size() * sizeof(float)), "cudaMemset");
  check(cudaMemcpy(x.data(), ends, 4, cudaMemcpyDefault), "the first");
  check(cudaMemcpy(x.data() + x.size() - 1, ends + 1, 4, cudaMemcpyDefault), "the last");
  EXPECT(sum_of(x.data(), rows, columns) == 7);
}

int main(int argc, char**) {
  check_indices(0, 3, 4, 5);
  check_indices(3, 4, 5, 0);
  check_indices(1, 1, 1, 1);
  check_indices(3, 7, 11, 13);
  check_indices(1, 1, 1, 513);
  // A grid has 65,535 blocks at most in y and in z.
  check_indices(70001, 1, 1, 2);
  check_indices(1, 70001, 1, 1);
  EXPECT(number(nullptr, -2, -3, 4, 5) == cudaSuccess);
  check_reductions(argc > 1 ? 100000 : 100, argc > 1 ? 300 : 3);
  check_earlier_error();
  if (argc > 1) {
    check_huge(70001, 70003);
    check_huge(1500000001, 3);
    check_huge(3, 1500000001);
    check_huge_sum();
  }
  std::puts("The launches are right");
}

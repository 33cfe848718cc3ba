// What `add kernel` generates, beside a copy and CUB. scripts/test-on-gpu makes the kernels.

#include <cub/cub.cuh>

#include "added/axpy.hpp"
#include "added/bias.hpp"
#include "added/scale.hpp"
#include "added/scale_bytes.hpp"
#include "added/scale_halves.hpp"
#include "added/stencil.hpp"
#include "added/total.hpp"
#include "added/volume.hpp"
#include "gpu_timing.cuh"

constexpr size_t bytes = size_t{1} << 30;
char *x, *y, *scratch;

// Copies so much that as many bytes cross the bus as for a kernel with this many accesses.
auto copy(size_t used_bytes, int accesses = 2) {
  return [=] { cudaMemcpyAsync(y, x, used_bytes / 2 * accesses, cudaMemcpyDeviceToDevice); };
}

template <typename T>
void compare_all(const char* type) {
  T *in = reinterpret_cast<T*>(x), *out = reinterpret_cast<T*>(y);
  T* small = reinterpret_cast<T*>(scratch);
  const int n = bytes / sizeof(T);
  std::printf("%s\n", type);
  compare("  y = a * x", [&] { require_success(added::scale<T>(in, out, 2, n)); }, copy(bytes));
  compare("  y += a * x", [&] { require_success(added::axpy<T>(in, out, 2, n)); }, copy(bytes, 3));
  for (const int columns : {16384, 10007, 3}) {
    const int rows = n / columns;
    std::printf("  %d columns\n", columns);
    compare(
        "    bias", [&] { require_success(added::bias(in, small, out, rows, columns)); },
        copy(bytes));
  }
  const int side = 10007, rows = n / side, planes = n / 511 / 509;
  compare(
      "  three dimensions",
      [&] { require_success(added::volume(in, small, out, planes, 511, 509)); },
      copy(sizeof(T) * planes * 511 * 509));
  compare(
      "  five-point stencil", [&] { require_success(added::stencil(in, out, rows, side)); },
      copy(bytes));

  for (const int count : {n, n / 16}) {
    size_t scratch_bytes = 1 << 24;
    const auto ours = [&] { require_success(added::total(in, out, count)); };
    const auto cubs = [&] { cub::DeviceReduce::Sum(scratch, scratch_bytes, in, out, count); };
    std::printf("  %d terms\n", count);
    compare("    sum", ours, cubs);
    compare(
        "    sum, waiting for each", [&] { ours(), cudaDeviceSynchronize(); },
        [&] { cubs(), cudaDeviceSynchronize(); });
  }
}

int main() {
  for (char** array : {&x, &y, &scratch}) {
    require_success(cudaMalloc(array, 2 * bytes));
    require_success(cudaMemset(*array, 1, 2 * bytes));
  }
  compare_all<float>("float");
  compare_all<double>("double");
  const auto halves = [] {
    require_success(
        added::scale_halves(reinterpret_cast<__half*>(x), reinterpret_cast<__half*>(y), bytes / 2));
  };
  compare("half, y = 2 * x", halves, copy(bytes));
  compare("char, y = 2 * x", [] { require_success(added::scale_bytes(x, y, bytes)); }, copy(bytes));
}

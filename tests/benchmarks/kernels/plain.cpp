// The same results from ordinary loops.
#include "cases.hpp"

static void saxpy(const float* in, float* out, int n) {
  for (int i = 0; i < n * n; ++i) out[i] = 2 * in[i] + in[n * n + i];
}

static void stencil(const float* in, float* out, int n) {
  for (int y = 1; y < n - 1; ++y) {
    for (int i = y * n + 1; i < y * n + n - 1; ++i) {
      out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4 * in[i];
    }
  }
}

template <int run>
static void sums(const float* in, float* out, int n) {
  for (int first = 0; first < n * n; first += run) {
    float sum = 0;
    for (int i = 0; i < run; ++i) sum += in[first + i];
    out[first / run] = sum;
  }
}

static void matmul(const float* in, float* out, int n) {
  std::fill(out, out + n * n, 0.0f);
  for (int row = 0; row < n; ++row) {
    for (int k = 0; k < n; ++k) {
      for (int x = 0; x < n; ++x) out[row * n + x] += in[row * n + k] * in[(n + k) * n + x];
    }
  }
}

int main(int argc, char** argv) {
  const Settings settings(argc, argv);
  void (*const loops[])(const float*, float*, int) = {saxpy, stencil, sums<256>, matmul, sums<32>};
  auto* loop = loops;
  for (const Case& one : settings.cases()) {
    const std::vector<float> in = input_for(one);
    std::vector<float> out(in.size() / 2);
    report(one, settings.best_time([&] { (*loop)(in.data(), out.data(), one.side); }), out);
    ++loop;
  }
}

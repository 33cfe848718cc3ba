// cuFFT, checked against the sums that define a transform, and its statuses.
#include <cufftXt.h>

#include <algorithm>
#include <complex>
#include <vector>

#include "common.cuh"

#define STATUS(...) printf("%s: %d\n", #__VA_ARGS__, static_cast<int>(__VA_ARGS__))

using Complex = std::complex<double>;
using Sizes = std::vector<int>;

// How one side of a transform lies in memory. An empty `embed` asks for the basic layout.
struct Layout {
  Sizes embed;
  int stride = 1;
  int distance = 0;
};

struct Case {
  Sizes n;
  int batch = 1;
  Layout in, out;
};

int product(const Sizes& sizes) {
  int result = 1;
  for (const int size : sizes) result *= size;
  return result;
}

// The place of an element that is `index` in a dense array of `sizes`.
int place(const Layout& layout, const Sizes& sizes, int batch, int index) {
  int result = 0;
  for (int axis = sizes.size() - 1, step = 1; axis >= 0; step *= layout.embed[axis--]) {
    result += index % sizes[axis] * step;
    index /= sizes[axis];
  }
  return batch * layout.distance + result * layout.stride;
}

// One element of a transform of the dense array `values`.
Complex sum_at(const std::vector<Complex>& values, const Sizes& n, int index, int sign) {
  Complex sum;
  for (int from = 0; from < product(n); ++from) {
    double turns = 0;
    for (int axis = n.size() - 1, j = from, k = index; axis >= 0; j /= n[axis], k /= n[axis--]) {
      turns += static_cast<double>(1LL * (j % n[axis]) * (k % n[axis]) % n[axis]) / n[axis];
    }
    sum += values[from] * std::polar(1.0, sign * 2 * M_PI * turns);
  }
  return sum;
}

std::vector<Complex> signal_of(const Sizes& n, int batch, bool is_real) {
  std::vector<Complex> values(product(n));
  for (unsigned i = 0; i < values.size(); ++i) {
    const unsigned bits = scramble(i + 7919 * batch);
    values[i] = {bits % 256 / 128.0 - 1, is_real ? 0 : (bits >> 8) % 256 / 128.0 - 1};
  }
  return values;
}

cufftResult execute(cufftHandle plan, float* in, float* out, cufftType type, int sign) {
  const auto complex = [](float* data) { return reinterpret_cast<cufftComplex*>(data); };
  if (type == CUFFT_R2C) return cufftExecR2C(plan, in, complex(out));
  if (type == CUFFT_C2R) return cufftExecC2R(plan, complex(in), out);
  return cufftExecC2C(plan, complex(in), complex(out), sign);
}
cufftResult execute(cufftHandle plan, double* in, double* out, cufftType type, int sign) {
  const auto complex = [](double* data) { return reinterpret_cast<cufftDoubleComplex*>(data); };
  if (type == CUFFT_D2Z) return cufftExecD2Z(plan, in, complex(out));
  if (type == CUFFT_Z2D) return cufftExecZ2D(plan, complex(in), out);
  return cufftExecZ2Z(plan, complex(in), complex(out), sign);
}

template <typename Real>
cufftResult transform(cufftType type, int sign, Sizes n, int batch, Layout from, Real* in,
                      Layout to, Real* out) {
  const auto embed = [](Layout& layout) {
    return layout.embed.empty() ? nullptr : &layout.embed[0];
  };
  cufftHandle plan;
  cufftResult status = cufftPlanMany(&plan, n.size(), n.data(), embed(from), from.stride,
                                     from.distance, embed(to), to.stride, to.distance, type, batch);
  if (status == CUFFT_SUCCESS) status = execute(plan, in, out, type, sign);
  finish();
  cufftDestroy(plan);
  return status;
}

Layout or_dense(const Layout& layout, const Sizes& sizes) {
  return layout.embed.empty() ? Layout{sizes, 1, product(sizes)} : layout;
}

// Transforms forward, compares some elements with their sums, and transforms back.
template <typename Real>
const char* check(const Case& test, cufftType forward, cufftType inverse, bool in_place) {
  const bool is_real = forward != inverse;
  Sizes kept = test.n, padded = test.n;
  if (is_real) kept.back() = kept.back() / 2 + 1;
  if (is_real && in_place) padded.back() = 2 * kept.back();
  const Layout in = or_dense(test.in, padded), out = or_dense(test.out, kept);
  const int parts = is_real ? 1 : 2, count = product(test.n);
  const int room = 2 + 2 * std::max(place(in, test.n, test.batch - 1, count - 1),
                                    place(out, kept, test.batch - 1, product(kept) - 1));
  Results<Real> signal(room), apart(room);
  Real* const spectrum = in_place ? signal.get() : apart.get();
  const double tolerance = (sizeof(Real) == 4 ? 1e-5 : 1e-13) * sqrt(count);

  for (int batch = 0; batch < test.batch; ++batch) {
    const std::vector<Complex> values = signal_of(test.n, batch, is_real);
    for (int i = 0; i < count; ++i) {
      Real* const element = signal + parts * place(in, test.n, batch, i);
      element[0] = values[i].real();
      if (!is_real) element[1] = values[i].imag();
    }
  }
  if (transform(forward, CUFFT_FORWARD, test.n, test.batch, test.in, signal.get(), test.out,
                spectrum) != CUFFT_SUCCESS) {
    return "refused";
  }
  for (int sample = 0; sample < 6; ++sample) {
    const int batch = sample % test.batch, i = scramble(sample) % product(kept);
    const Real* const element = spectrum + 2 * place(out, kept, batch, i);
    const int whole_index = place(or_dense({}, test.n), kept, 0, i);
    const Complex sum = sum_at(signal_of(test.n, batch, is_real), test.n, whole_index, -1);
    if (!(std::abs(Complex(element[0], element[1]) - sum) < tolerance)) return "wrong";
  }
  if (transform(inverse, CUFFT_INVERSE, test.n, test.batch, test.out, spectrum, test.in,
                signal.get()) != CUFFT_SUCCESS) {
    return "refused back";
  }
  for (int batch = 0; batch < test.batch; ++batch) {
    const std::vector<Complex> values = signal_of(test.n, batch, is_real);
    for (int i = 0; i < count; ++i) {
      const Real* const element = signal + parts * place(in, test.n, batch, i);
      const Complex back(element[0], is_real ? 0 : element[1]);
      if (!(std::abs(back / double(count) - values[i]) < tolerance)) return "wrong back";
    }
  }
  return "right";
}

void show(const Case& test) {
  for (const int size : test.n) printf("%d ", size);
  printf("times %d:", test.batch);
  for (const bool in_place : {false, true}) {
    if (in_place && !test.in.embed.empty()) continue;
    printf(" %s", check<float>(test, CUFFT_C2C, CUFFT_C2C, in_place));
    printf(" %s", check<float>(test, CUFFT_R2C, CUFFT_C2R, in_place));
    printf(" %s", check<double>(test, CUFFT_Z2Z, CUFFT_Z2Z, in_place));
    printf(" %s", check<double>(test, CUFFT_D2Z, CUFFT_Z2D, in_place));
  }
  printf("\n");
}

// The transform of a 1 at index 1 shows the order of the dimensions and the sign.
void show_impulse(cufftHandle plan) {
  Results<float> data(2 * 24);
  data[2] = 1;
  printf("%d", cufftXtExec(plan, data, data, CUFFT_FORWARD));
  finish();
  for (const int i : {1, 5, 23}) printf(" (%.4f %.4f)", data[2 * i] + 2, data[2 * i + 1] + 2);
  printf(" %d\n", cufftDestroy(plan));
}

void show_ways_to_plan() {
  cufftHandle plan;
  size_t bytes = 0;
  long long n[] = {4, 6};
  STATUS(cufftPlan1d(&plan, 24, CUFFT_C2C, 1));
  show_impulse(plan);
  STATUS(cufftPlan2d(&plan, 3, 8, CUFFT_C2C));
  show_impulse(plan);
  STATUS(cufftPlan3d(&plan, 2, 4, 3, CUFFT_C2C));
  show_impulse(plan);
  STATUS(cufftCreate(&plan));
  STATUS(cufftXtMakePlanMany(plan, 2, n, nullptr, 1, 0, CUDA_C_32F, nullptr, 1, 0, CUDA_C_32F, 1,
                             &bytes, CUDA_C_32F));
  show_impulse(plan);

  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  STATUS(cufftCreate(&plan));
  STATUS(cufftSetAutoAllocation(plan, 0));
  STATUS(cufftSetStream(plan, stream));
  STATUS(cufftEstimate2d(4, 6, CUFFT_C2C, &bytes));
  STATUS(cufftGetSize2d(plan, 4, 6, CUFFT_C2C, &bytes));
  STATUS(cufftMakePlanMany64(plan, 2, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1, &bytes));
  STATUS(cufftGetSize(plan, &bytes));
  Results<char> area(bytes + 1);
  STATUS(cufftSetWorkArea(plan, area));
  show_impulse(plan);
  OK(cudaStreamDestroy(stream));
}

void show_mistakes() {
  cufftHandle plan;
  size_t bytes = 0;
  int n[] = {4, 4, 4, 4};
  Results<cufftComplex> data(64);
  STATUS(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
  STATUS(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
  STATUS(cufftPlan1d(&plan, 8, static_cast<cufftType>(1), 1));
  STATUS(cufftPlan1d(nullptr, 8, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&plan, 0, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&plan, 4, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&plan, 2, n, n, 0, 16, n, 1, 16, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&plan, 2, n, nullptr, 1, 16, n, 1, 16, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&plan, 2, n, n, 1, 0, n, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftCreate(&plan));
  STATUS(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  STATUS(cufftGetSize(plan, &bytes));
  STATUS(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &bytes));
  STATUS(cufftExecC2C(plan, data, nullptr, CUFFT_FORWARD));
  STATUS(cufftExecC2C(plan, data, data, 0));
  STATUS(cufftExecR2C(plan, &data[0].x, data));
  STATUS(cufftMakePlan1d(plan, 16, CUFFT_C2C, 1, &bytes));
  STATUS(cufftDestroy(plan));
  STATUS(cufftDestroy(plan));
  STATUS(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  STATUS(cufftPlan1d(&plan, 8, CUFFT_R2C, 1));
  STATUS(cufftExecR2C(plan, &data[0].y, data + 32));
  STATUS(cufftExecC2R(plan, data, &data[32].x));
  STATUS(cufftDestroy(plan));
  finish();
}

int main() {
  for (const int size : {1, 2, 15, 64, 7 * 11 * 13, 2 * 101, 10007}) show({{size}, 3});
  show({{12, 10}, 2});
  show({{67, 9}});
  show({{6, 1}});
  show({{4, 5, 6}, 2});
  // The batches are interleaved, then the arrays are parts of larger ones.
  show({{20}, 3, {{20}, 3, 1}, {{20}, 3, 1}});
  show({{6, 8}, 2, {{7, 10}, 2, 150}, {{6, 9}, 1, 60}});
  show({{3, 4, 5}, 2, {{3, 6, 6}, 1, 120}, {{4, 4, 7}, 3, 400}});
  show_ways_to_plan();
  show_mistakes();
}

// cuRAND's device API. Integers and uniform numbers are compared bit for bit, and the others to the
// digits that the math functions agree on.
#include <curand_kernel.h>

#include <cstddef>

#include "common.cuh"

constexpr int threads = 64;
using Philox = curandStatePhilox4_32_10_t;

// The threads' seeds, subsequences and offsets range from 0 to nearly 2^64.
__device__ unsigned long long wide(unsigned salt) {
  const unsigned long long bits = 0x9e3779b97f4a7c15 * scramble(salt + global_index());
  return global_index() == 0 ? 0 : bits >> scramble(salt * global_index()) % 64;
}

template <typename State>
__device__ __noinline__ void start(State* state) {
  curand_init(wide(1), wide(2) >> 16, wide(3), state);
}

template <typename Bits>
__device__ Bits* directions(Bits* vectors) {
  for (unsigned bit = 0; bit < 8 * sizeof(Bits); ++bit) {
    vectors[bit] = Bits(scramble(bit + global_index()) | 1) << (8 * sizeof(Bits) - 1 - bit);
  }
  return vectors;
}
__device__ __noinline__ void start(curandStateSobol32_t* state) {
  curandDirectionVectors32_t vectors;
  curand_init(directions(vectors), 5 + 1000 * global_index(), state);
}
__device__ __noinline__ void start(curandStateScrambledSobol64_t* state) {
  curandDirectionVectors64_t vectors;
  curand_init(directions(vectors), 0x1234567887654321, wide(3), state);
}

// `draw` gives each thread's result. It is called more than once, so that spares are used too.
template <typename State, typename Draw>
__global__ void draw_thrice(double* results, Draw draw) {
  State state;
  start(&state);
  for (int i = 0; i < 3; ++i) results[3 * global_index() + i] = draw(&state);
}

template <typename State, typename Draw>
void show_exactly(const char* title, Draw draw) {
  Results<double> results(3 * threads);
  draw_thrice<State><<<2, threads / 2>>>(results.get(), draw);
  results.print(title, 4);
}

template <typename State, typename Draw>
void show_roughly(const char* title, int digits, Draw draw) {
  Results<double> results(3 * threads);
  draw_thrice<State><<<2, threads / 2>>>(results.get(), draw);
  finish();
  double sum = 0;
  for (int i = 0; i < 3 * threads; ++i) sum += results[i];
  printf("%s: %.*f %.*f %.*f, mean %.*f\n", title, digits, results[3], digits, results[4], digits,
         results[5], digits, sum / (3 * threads));
}

#define EXACTLY(...) \
  show_exactly<State>(#__VA_ARGS__, [=] __device__(State * s) -> double { return __VA_ARGS__; })
#define ROUGHLY(digits, ...)                \
  show_roughly<State>(#__VA_ARGS__, digits, \
                      [=] __device__(State * s) -> double { return __VA_ARGS__; })

// Weights tell the parts of a vector apart. They are powers of two, so the products are exact.
template <typename Vector>
__device__ double fold2(Vector v) {
  return v.x + 0.5 * v.y;
}
template <typename Vector>
__device__ double fold4(Vector v) {
  return fold2(v) + 0.25 * v.z + 0.125 * v.w;
}

template <typename State>
void show_any_generator(const char* name, curandDiscreteDistribution_t table) {
  printf("%s: %zu bytes, aligned to %zu\n", name, sizeof(State), alignof(State));
  EXACTLY(curand(s));
  EXACTLY((skipahead(global_index() * 1001u, s), curand(s)));
  EXACTLY(curand_uniform(s));
  EXACTLY(curand_uniform_double(s));
  ROUGHLY(3, curand_normal(s));
  ROUGHLY(10, curand_normal_double(s));
  ROUGHLY(3, curand_log_normal(s, 0.5f, 0.25f));
  ROUGHLY(10, curand_log_normal_double(s, 0.5, 0.25));
  EXACTLY(curand_poisson(s, global_index() % 3 == 0 ? 0.7 : global_index() % 3 == 1 ? 40 : 5000));
  EXACTLY(curand_poisson(s, 100));
  EXACTLY(curand_discrete(s, table));
}

template <typename State>
void show_pseudorandom(const char* name, curandDiscreteDistribution_t table) {
  show_any_generator<State>(name, table);
  printf("spares at %zu and %zu\n", offsetof(State, boxmuller_extra),
         offsetof(State, boxmuller_extra_double));
  EXACTLY((skipahead_sequence(wide(4), s), curand(s)));
  ROUGHLY(3, fold2(curand_normal2(s)) + fold2(curand_log_normal2(s, 0, 0.5f)));
  ROUGHLY(10, fold2(curand_normal2_double(s)) + fold2(curand_log_normal2_double(s, 0, 0.5)));
  // The spare of one kind is not used for another.
  ROUGHLY(3, (curand_normal(s), curand_normal_double(s), curand_log_normal(s, 0, 1)));
}

template <typename State>
void show_fours(curandDiscreteDistribution_t table, curandDiscreteDistribution_t no_table) {
  EXACTLY((curand(s), fold4(curand4(s))));
  EXACTLY(fold4(curand_uniform4(s)));
  EXACTLY(fold2(curand_uniform2_double(s)));
  EXACTLY(fold4(curand_uniform4_double(s)));
  ROUGHLY(3, fold4(curand_normal4(s)) + fold4(curand_log_normal4(s, 0, 0.5f)));
  ROUGHLY(10, fold4(curand_normal4_double(s)) + fold4(curand_log_normal4_double(s, 0, 0.5)));
  EXACTLY(fold4(curand_poisson4(s, global_index() % 2 == 0 ? 3 : 5000)));
  EXACTLY(fold4(curand_discrete4(s, global_index() % 2 == 0 ? table : no_table)));
  EXACTLY(curand_discrete(s, no_table));
}

int main() {
  curandDiscreteDistribution_t table, no_table;
  printf("%d", curandCreatePoissonDistribution(12.5, &table));
  printf(" %d\n", curandCreatePoissonDistribution(3000, &no_table));
  show_pseudorandom<curandState>("XORWOW", table);
  show_pseudorandom<curandStateMRG32k3a>("MRG32k3a", table);
  show_pseudorandom<Philox>("Philox", table);
  show_fours<Philox>(table, no_table);
  show_any_generator<curandStateSobol32_t>("Sobol32", table);
  show_any_generator<curandStateScrambledSobol64_t>("scrambled Sobol64", table);
  printf("%d", curandDestroyDistribution(table));
  printf(" %d\n", curandDestroyDistribution(no_table));
}

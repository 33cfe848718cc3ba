// cuRAND's host API: the order of its numbers over calls of mixed kinds and sizes, and its
// statuses.
#include <curand.h>

#include "common.cuh"

#define STATUS(...) printf("%s: %d\n", #__VA_ARGS__, static_cast<int>(__VA_ARGS__))

template <typename T, typename... Rest>
using Generate = curandStatus_t (*)(curandGenerator_t, T*, size_t, Rest...);

template <typename T, typename... Rest>
void exactly(const char* title, Generate<T, Rest...> generate, curandGenerator_t generator,
             int count, Rest... rest) {
  Results<T> values(count);
  printf("  %d of %d ", generate(generator, values, count, rest...), count);
  values.print(title, 3);
}

// These pass through math functions, whose last bits may differ.
template <typename T>
void roughly(const char* title, Generate<T, T, T> generate, curandGenerator_t generator,
             int count) {
  Results<T> values(count);
  const curandStatus_t status = generate(generator, values, count, 0.5, 0.25);
  finish();
  const int digits = sizeof(T) == 4 ? 3 : 10;
  printf("  %d of %d %s: %.*f %.*f ... %.*f\n", status, count, title, digits, values[0], digits,
         values[1], digits, values[count - 1]);
}

void show_each_kind(curandGenerator_t generator) {
  exactly("words", curandGenerate, generator, 3);
  exactly("doubles", curandGenerateUniformDouble, generator, 4101);
  roughly("normal", curandGenerateNormal, generator, 9006);
  roughly("an odd number of normal", curandGenerateNormal, generator, 9);
  roughly("normal doubles", curandGenerateNormalDouble, generator, 6);
  roughly("log-normal", curandGenerateLogNormal, generator, 12);
  roughly("log-normal doubles", curandGenerateLogNormalDouble, generator, 18);
  exactly("long words", curandGenerateLongLong, generator, 6);
  // This is enough for every subsequence to have another turn.
  exactly("floats", curandGenerateUniform, generator, 270003);
}

void show_settings(curandGenerator_t generator) {
  STATUS(curandSetPseudoRandomGeneratorSeed(generator, 1234567890123));
  exactly("a new seed keeps the offset", curandGenerate, generator, 6);
  STATUS(curandSetGeneratorOffset(generator, 4000000007));
  exactly("after an offset", curandGenerateUniformDouble, generator, 5001);
  STATUS(curandSetPseudoRandomGeneratorSeed(generator, 1234567890123));
  exactly("after the same seed", curandGenerate, generator, 5001);
  STATUS(curandGenerateSeeds(generator));
  exactly("after new states", curandGenerate, generator, 6);
  STATUS(curandSetGeneratorOffset(generator, 0));
  exactly("from the start", curandGenerate, generator, 6);
  STATUS(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY));
  exactly("in the legacy order", curandGenerateUniform, generator, 9000);
  STATUS(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_SEEDED));
  exactly("in the seeded order", curandGenerateUniform, generator, 9000);
}

int main() {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  curandGenerator_t generator;
  for (const curandRngType_t type :
       {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A,
        CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64}) {
    printf("type %d\n", type);
    STATUS(curandCreateGenerator(&generator, type));
    STATUS(curandSetStream(generator, stream));
    STATUS(curandSetQuasiRandomGeneratorDimensions(generator, 3));
    if (type < CURAND_RNG_QUASI_DEFAULT) {
      exactly("Poisson", curandGeneratePoisson, generator, 999, 7.5);
      exactly("Poisson", curandGeneratePoisson, generator, 33, 900.0);
      exactly("Poisson", curandGeneratePoisson, generator, 4200, 2500.0);
    }
    show_each_kind(generator);
    show_settings(generator);
    STATUS(curandDestroyGenerator(generator));
  }

  STATUS(curandCreateGenerator(&generator, CURAND_RNG_QUASI_DEFAULT));
  STATUS(curandSetQuasiRandomGeneratorDimensions(generator, 0));
  STATUS(curandSetQuasiRandomGeneratorDimensions(generator, 53));
  exactly("not a multiple", curandGenerate, generator, 54);
  exactly("in many dimensions", curandGenerate, generator, 53 * 1024);
  STATUS(curandDestroyGenerator(generator));

  STATUS(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW));
  float on_host[3];
  STATUS(curandGenerateUniform(generator, on_host, 3));
  printf("on the host: %.9g %.9g %.9g\n", on_host[0], on_host[1], on_host[2]);
  STATUS(curandGenerateUniform(generator, on_host, 0));
  STATUS(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DYNAMIC));
  STATUS(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
  exactly("a mean of 0", curandGeneratePoisson, generator, 1, 0.0);
  exactly("too large a mean", curandGeneratePoisson, generator, 1, 400001.0);
  STATUS(curandDestroyGenerator(generator));
  STATUS(curandCreateGenerator(&generator, static_cast<curandRngType_t>(5)));
  STATUS(curandGenerateUniform(nullptr, on_host, 3));
  STATUS(curandDestroyGenerator(nullptr));
  OK(cudaStreamDestroy(stream));
}

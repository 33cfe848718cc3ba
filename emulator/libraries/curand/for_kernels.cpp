// The tables that the host API makes for kernels to use.

#include <string>

#include "libraries/curand/generator.hpp"
#include "runtime/process_wide.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::curand_host;

namespace {

/// Programs copy rows that they do not use, so all the rows are there. curand_init refuses those
/// that are not emulated, but a program that reads them itself has only the note to warn it.
template <typename Bits>
struct DirectionTable {
  DirectionTable() {
    for (unsigned dimension = 0; dimension < emulated_sobol_dimensions; ++dimension) {
      rows[dimension] = sobol_directions<Bits>(dimension);
    }
    say("note: curandGetDirectionVectors" + std::to_string(8 * sizeof(Bits)) + " gives the first " +
        std::to_string(emulated_sobol_dimensions) + " dimensions, and zeros for the others");
  }

  std::array<DirectionVectors<Bits>, all_sobol_dimensions> rows{};
};

curandStatus_t refuse_scrambled_vectors() {
  return refuse("CURAND_SCRAMBLED_DIRECTION_VECTORS", "the plain direction vectors",
                CURAND_STATUS_OUT_OF_RANGE);
}

}  // namespace

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t** vectors,
                                           curandDirectionVectorSet_t set) {
  if (set == CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6) {
    return refuse_scrambled_vectors();
  }
  if (vectors == nullptr || set != CURAND_DIRECTION_VECTORS_32_JOEKUO6) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  auto& table = process_wide<DirectionTable<unsigned>>();
  *vectors = reinterpret_cast<curandDirectionVectors32_t*>(table.rows.data());
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t** vectors,
                                           curandDirectionVectorSet_t set) {
  if (set == CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6) {
    return refuse_scrambled_vectors();
  }
  if (vectors == nullptr || set != CURAND_DIRECTION_VECTORS_64_JOEKUO6) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  auto& table = process_wide<DirectionTable<unsigned long long>>();
  *vectors = reinterpret_cast<curandDirectionVectors64_t*>(table.rows.data());
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t* distribution) {
  if (distribution == nullptr) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  if (!is_valid_poisson_mean(lambda)) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  // One allocation holds the distribution and then its columns.
  const PoissonTable table(lambda);
  const curandDiscreteDistribution_st on_host = table.distribution();
  const std::size_t column_bytes = on_host.length * sizeof(PoissonTable::Column);
  if (cudaMalloc(distribution, sizeof on_host + column_bytes) != cudaSuccess) {
    return CURAND_STATUS_ALLOCATION_FAILED;
  }
  auto* const columns = reinterpret_cast<PoissonTable::Column*>(*distribution + 1);
  curandDiscreteDistribution_st on_device = on_host;
  on_device.columns = columns;
  const bool is_copied =
      cudaMemcpy(*distribution, &on_device, sizeof on_device, cudaMemcpyDefault) == cudaSuccess &&
      cudaMemcpy(columns, on_host.columns, column_bytes, cudaMemcpyDefault) == cudaSuccess;
  return is_copied ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  if (distribution == nullptr || cudaFree(distribution) != cudaSuccess) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  return CURAND_STATUS_SUCCESS;
}

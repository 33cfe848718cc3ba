// Making generators, and their settings.

#include "libraries/curand/generator.hpp"

#include "runtime/handles.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::curand_host;

namespace {

using Generators = Handles<curandGenerator_st>;

/// These are defined by large tables of NVIDIA's.
const char* name_if_not_emulated(curandRngType_t type) {
  switch (type) {
    case CURAND_RNG_TEST:
      return "CURAND_RNG_TEST";
    case CURAND_RNG_PSEUDO_MTGP32:
      return "CURAND_RNG_PSEUDO_MTGP32";
    case CURAND_RNG_PSEUDO_MT19937:
      return "CURAND_RNG_PSEUDO_MT19937";
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
      return "CURAND_RNG_QUASI_SCRAMBLED_SOBOL32";
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return "CURAND_RNG_QUASI_SCRAMBLED_SOBOL64";
    default:
      return nullptr;
  }
}

curandStatus_t create(curandGenerator_t* generator, curandRngType_t type, bool is_on_host) {
  if (generator == nullptr) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  if (const char* const name = name_if_not_emulated(type)) {
    *generator = nullptr;
    return refuse(name, "XORWOW, Philox, MRG32k3a or a plain Sobol generator",
                  CURAND_STATUS_TYPE_ERROR);
  }
  switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
      return create(generator, CURAND_RNG_PSEUDO_XORWOW, is_on_host);
    case CURAND_RNG_QUASI_DEFAULT:
      return create(generator, CURAND_RNG_QUASI_SOBOL32, is_on_host);
    case CURAND_RNG_PSEUDO_XORWOW:
    case CURAND_RNG_PSEUDO_MRG32K3A:
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
    case CURAND_RNG_QUASI_SOBOL32:
    case CURAND_RNG_QUASI_SOBOL64:
      *generator = Generators::create({type, is_on_host, nullptr, {}, {}});
      return CURAND_STATUS_SUCCESS;
    default:
      return CURAND_STATUS_TYPE_ERROR;
  }
}

/// A setting that stays as it was does not disturb the sequence.
template <typename Value>
curandStatus_t change(curandGenerator_st& generator, Value Settings::* setting, Value value) {
  if (generator.settings.*setting != value) {
    generator.settings.*setting = value;
    generator.sequence.reset();
  }
  return CURAND_STATUS_SUCCESS;
}

Sequence start_sequence(curandRngType_t type, const Settings& settings) {
  switch (type) {
    case CURAND_RNG_PSEUDO_MRG32K3A:
      return TakingTurns<curandStateMRG32k3a>(settings);
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
      return TakingTurns<curandStatePhilox4_32_10>(settings);
    case CURAND_RNG_QUASI_SOBOL32:
      return ByDimension<curandStateSobol32>(settings);
    case CURAND_RNG_QUASI_SOBOL64:
      return ByDimension<curandStateSobol64>(settings);
    default:
      return TakingTurns<curandStateXORWOW>(settings);
  }
}

}  // namespace

Sequence& curandGenerator_st::current_sequence() {
  if (!sequence) {
    sequence = start_sequence(type, settings);
  }
  return *sequence;
}

curandStatus_t curandGetVersion(int* version) {
  if (version == nullptr) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  *version = CURAND_VERSION;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetProperty(libraryPropertyType type, int* value) {
  constexpr std::array parts = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
  if (value == nullptr || static_cast<std::size_t>(type) >= parts.size()) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  *value = parts[type];
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return Generators::destroy(generator) ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  if (!Generators::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  if (!Generators::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  if (generator->is_quasirandom()) {
    return CURAND_STATUS_TYPE_ERROR;
  }
  return change(*generator, &Settings::seed, seed);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  if (!Generators::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  generator->settings.offset = offset;
  generator->settings.given_since_offset = 0;
  generator->sequence.reset();
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  if (!Generators::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  if (generator->is_quasirandom()) {
    return ordering == CURAND_ORDERING_QUASI_DEFAULT ? CURAND_STATUS_SUCCESS
                                                     : CURAND_STATUS_OUT_OF_RANGE;
  }
  switch (ordering) {
    case CURAND_ORDERING_PSEUDO_BEST:
    case CURAND_ORDERING_PSEUDO_DEFAULT:
    case CURAND_ORDERING_PSEUDO_LEGACY:
      return change(*generator, &Settings::ordering, ordering);
    case CURAND_ORDERING_PSEUDO_DYNAMIC:
      // It lets each GPU choose its own order, and the emulator chooses the default one.
      if (generator->is_on_host) {
        return CURAND_STATUS_OUT_OF_RANGE;
      }
      return change(*generator, &Settings::ordering, ordering);
    case CURAND_ORDERING_PSEUDO_SEEDED:
      if (generator->type != CURAND_RNG_PSEUDO_XORWOW) {
        return CURAND_STATUS_OUT_OF_RANGE;
      }
      return change(*generator, &Settings::ordering, ordering);
    default:
      return CURAND_STATUS_OUT_OF_RANGE;
  }
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned int dimensions) {
  if (!Generators::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  if (!generator->is_quasirandom()) {
    return CURAND_STATUS_TYPE_ERROR;
  }
  if (dimensions == 0 || dimensions > all_sobol_dimensions) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  if (dimensions > emulated_sobol_dimensions) {
    return refuse("a Sobol generator of " + std::to_string(dimensions) + " dimensions",
                  "at most " + std::to_string(emulated_sobol_dimensions),
                  CURAND_STATUS_OUT_OF_RANGE);
  }
  return change(*generator, &Settings::dimensions, dimensions);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  if (!Generators::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  generator->sequence = start_sequence(generator->type, generator->settings);
  return CURAND_STATUS_SUCCESS;
}

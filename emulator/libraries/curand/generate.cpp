// The calls that fill memory with numbers.

#include "libraries/curand/generator.hpp"
#include "runtime/handles.hpp"
#include "runtime/library_work.hpp"

using namespace cuweld::emulator;
using namespace cuweld::emulator::curand_host;

namespace {

template <typename Distribution, typename Order>
constexpr bool suits = true;
template <typename Word, typename Order>
constexpr bool suits<RawBits<Word>, Order> = std::is_same_v<Word, typename Order::Word>;

curandStatus_t carry_out(const char* name, curandGenerator_st& generator, Reservation reserved,
                         const Strided& output) {
  generator.settings.offset += reserved.added_offset;
  if (output.bytes == 0) {
    return CURAND_STATUS_SUCCESS;
  }
  if (generator.is_on_host) {
    reserved.write();
    return CURAND_STATUS_SUCCESS;
  }
  const cudaError_t status =
      queue_library_work(generator.stream, name, [output, write = std::move(reserved.write)] {
        library_writes(output);
        write();
      });
  return status == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

template <typename Distribution>
curandStatus_t generate(const char* name, curandGenerator_t generator,
                        typename Distribution::Value* output, std::size_t count,
                        const Distribution& distribution) {
  if (!Handles<curandGenerator_st>::is_valid(generator)) {
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  const auto generate_in = [&]<typename Order>(Order& order) {
    if constexpr (!suits<Distribution, Order>) {
      return count == 0 ? CURAND_STATUS_SUCCESS : CURAND_STATUS_TYPE_ERROR;
    } else {
      if (!order.template can_give<Distribution>(count)) {
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
      }
      generator->settings.given_since_offset += count;
      return carry_out(name, *generator, order.reserve(distribution, output, count),
                       {output, count * sizeof *output});
    }
  };
  return std::visit(generate_in, generator->current_sequence());
}

}  // namespace

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned int* output, size_t count) {
  return generate(__func__, generator, output, count, RawBits<unsigned>{});
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* output,
                                      size_t count) {
  return generate(__func__, generator, output, count, RawBits<unsigned long long>{});
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t count) {
  return generate(__func__, generator, output, count, Uniform<float>{});
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output,
                                           size_t count) {
  return generate(__func__, generator, output, count, Uniform<double>{});
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t count,
                                    float mean, float deviation) {
  return generate(__func__, generator, output, count, Normal<float>{mean, deviation, false});
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count,
                                          double mean, double deviation) {
  return generate(__func__, generator, output, count, Normal<double>{mean, deviation, false});
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t count,
                                       float mean, float deviation) {
  return generate(__func__, generator, output, count, Normal<float>{mean, deviation, true});
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output,
                                             size_t count, double mean, double deviation) {
  return generate(__func__, generator, output, count, Normal<double>{mean, deviation, true});
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned int* output,
                                     size_t count, double lambda) {
  if (Handles<curandGenerator_st>::is_valid(generator) && generator->is_quasirandom()) {
    return refuse("curandGeneratePoisson with a Sobol generator", "a pseudorandom generator",
                  CURAND_STATUS_TYPE_ERROR);
  }
  if (!is_valid_poisson_mean(lambda)) {
    return CURAND_STATUS_OUT_OF_RANGE;
  }
  return generate(__func__, generator, output, count, Poisson(lambda));
}

#pragma once

#include <optional>
#include <string>
#include <variant>

#include "libraries/curand/sequences.hpp"
#include "runtime/messages.hpp"

namespace cuweld::emulator::curand_host {

using Sequence = std::variant<TakingTurns<curandStateXORWOW>, TakingTurns<curandStateMRG32k3a>,
                              TakingTurns<curandStatePhilox4_32_10>,
                              ByDimension<curandStateSobol32>, ByDimension<curandStateSobol64>>;

/// Says what is missing, since programs seldom look at cuRAND's status, and returns `status`.
inline curandStatus_t refuse(const std::string& what, const std::string& instead,
                             curandStatus_t status) {
  say("error: " + what + " is not emulated\n  fix: use " + instead +
      ", or build with NVIDIA's toolkit");
  return status;
}

}  // namespace cuweld::emulator::curand_host

struct curandGenerator_st {
  /// It is never one of the two defaults.
  curandRngType_t type;
  bool is_on_host;
  cudaStream_t stream = nullptr;
  cuweld::emulator::curand_host::Settings settings;
  /// It is started from the settings when it is next needed.
  std::optional<cuweld::emulator::curand_host::Sequence> sequence;

  [[nodiscard]] bool is_quasirandom() const { return type >= CURAND_RNG_QUASI_DEFAULT; }
  cuweld::emulator::curand_host::Sequence& current_sequence();
};

#pragma once

#include <array>
#include <atomic>

#include "cuda_runtime_api.h"

namespace cuweld::emulator {

inline constexpr std::size_t most_shared_bytes = std::size_t{163} << 10;
inline constexpr std::size_t shared_memory_granule = 128;

/// The limits of compute capability 8.0, on a small device.
const cudaDeviceProp& properties();

/// What the program has set, until cudaDeviceReset.
struct Settings {
  std::array<std::atomic<std::size_t>, cudaLimitPersistingL2CacheSize + 1> limits;
  std::atomic<unsigned> flags;
  std::atomic<cudaFuncCache> cache_preference;

  Settings() { reset(); }
  void reset();
};

Settings& settings();

}  // namespace cuweld::emulator

#pragma once

#include <cstddef>
#include <functional>

#include "driver_types.h"

// What the runtime offers to emulator/libraries. Those are built once for both toolkits, so they
// reach the checker only through these functions.
namespace cuweld::emulator {

/// Queues one call of a library, which then counts as a kernel called `name`. A graph that captures
/// it runs it later, and many times. So `work` owns copies of the arguments and of the handle's
/// settings, and reads no device memory until it is run. It rounds to nearest and has no traps.
cudaError_t queue_library_work(cudaStream_t stream, const char* name, std::function<void()> work);

/// `count` runs of `bytes` each, `stride` bytes apart: a vector, or the columns of a matrix.
struct Strided {
  const void* start;
  std::size_t bytes;
  std::size_t count = 1;
  std::ptrdiff_t stride = 0;
};

/// Work calls these before it touches memory that must be the device's. If the device could not
/// reach all of it, they end the work and give cudaErrorIllegalAddress at the next wait, as a
/// kernel would. --sanitize checks the accesses as it does a kernel's.
void library_reads(const Strided& memory);
void library_writes(const Strided& memory);

}  // namespace cuweld::emulator

#pragma once

#include <cstddef>

#include "checker/regions.hpp"

namespace cuweld::emulator::checker {

enum class Manner : std::uint8_t { plain, atomic, is_volatile };

/// The user's line for a call from device code. In a library's own kernel, that is the line of the
/// call that launched it.
PlaceId place_in_kernel(const void* frame);

/// Checks and records an access that compiled code is about to make. `frame` is the hook's.
void check_access(const void* address, std::size_t bytes, bool is_write, Manner manner,
                  const void* frame);

void report_misaligned(const void* address, std::size_t alignment, const void* frame);

/// Two threads that store the same value do not race. A hook runs before its store, so this
/// compares the values afterwards.
void settle_equal_writes();
/// Reports the plain reads that raced with atomics, unless a compare-and-swap has excused them.
void settle_guesses();

}  // namespace cuweld::emulator::checker

#pragma once

#include <cstddef>
#include <cstdint>

#include "checker/regions.hpp"

// Page protection catches host code that has no hooks: C, Fortran and the C library.
namespace cuweld::emulator::checker {

/// From now on the host cannot reach this memory, except inside an Operation.
void guard_device_memory(const char* start, std::size_t bytes);

/// Host memory that the copy `serial` reads or writes, until the host has waited for it.
void guard_until_done(const Region& region, const char* start, std::size_t bytes,
                      const Access& access);
/// For the host's accesses that have a hook, which are seen on pages that are not protected too.
void check_pending_copies(const char* address, bool is_write);

/// These nest.
void lift_guards();
void restore_guards();

}  // namespace cuweld::emulator::checker

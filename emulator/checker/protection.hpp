#pragma once

#include <cstddef>
#include <cstdint>

#include "checker/report.hpp"

// Page protection catches host code that has no hooks: C, Fortran and the C library.
namespace cuweld::emulator::checker {

/// From now on the host cannot reach this memory, except inside an Operation.
void guard_device_memory(const char* start, std::size_t bytes);

/// Host memory that the copy `serial` reads or writes, until the host has waited for it.
void guard_until_done(const char* start, std::size_t bytes, bool is_written, std::uint32_t serial,
                      PlaceId place);

/// These nest.
void lift_guards();
void restore_guards();

}  // namespace cuweld::emulator::checker

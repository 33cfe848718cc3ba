#pragma once

#include <span>

#include "runtime/checker.hpp"

// What the runtime and the checker tell each other for the sake of PTX. See runtime/checker.hpp.
namespace cuweld::emulator::checker {

/// The guarded shared variable that holds an address, or ends at it. Empty if there is none.
std::span<const char> shared_variable_at(const char* address);

}  // namespace cuweld::emulator::checker

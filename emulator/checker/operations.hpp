#pragma once

#include <cstdint>
#include <string>

#include "checker/regions.hpp"
#include "runtime/process_wide.hpp"

// The order of launches and copies, as streams, events, graphs and the host's waits establish it.
namespace cuweld::emulator::checker {

struct Running {
  std::uint32_t first_serial = 1;
  /// Every access with a lower serial happened before this operation.
  std::uint32_t first_unordered = 1;
  /// Where the program asked for it.
  PlaceId place = 0;
  /// The host waits for it before its call returns.
  bool ends_at_once = false;
};
inline Running& running() { return process_wide<Running>(); }

/// For an access of an earlier operation.
bool happened_before_this_operation(std::uint32_t serial);
bool host_has_waited_for(std::uint32_t serial);

/// "kernel NAME, block (x,y,z), thread (x,y,z)", or "a copy".
std::string who_made(const Access& access);

/// Whether the address is in the running kernel's arguments, which lie on the host's stack.
bool is_argument(const char* address);

}  // namespace cuweld::emulator::checker

#pragma once

namespace cuweld::emulator {

/// The one T of the process. It is never destroyed, since the program's own destructors may still
/// use the device.
template <typename T>
T& process_wide() {
  static auto* const object = new T;
  return *object;
}

}  // namespace cuweld::emulator

#pragma once

#include <cfenv>

namespace cuweld::emulator {

/// While it lives, this thread computes as a GPU does: it rounds to nearest, keeps denormal numbers
/// and has no traps. The host then gets its own settings back, with none of the device's flags.
class DeviceFloatEnvironment {
 public:
  DeviceFloatEnvironment() {
    std::fegetenv(&host_);
    std::fesetenv(FE_DFL_ENV);  // NOLINT(performance-no-int-to-ptr)
  }
  ~DeviceFloatEnvironment() { std::fesetenv(&host_); }
  DeviceFloatEnvironment(const DeviceFloatEnvironment&) = delete;
  DeviceFloatEnvironment& operator=(const DeviceFloatEnvironment&) = delete;

 private:
  std::fenv_t host_{};
};

}  // namespace cuweld::emulator

#pragma once

#include <stdexcept>

namespace cuweld::driver::ptx {

/// Why one asm statement cannot be translated. It stops the build only if that statement is
/// compiled, as headers hold many that are meant for other architectures.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cuweld::driver::ptx

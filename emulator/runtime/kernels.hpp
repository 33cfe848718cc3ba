#pragma once

#include "cuweld/kernel.h"

namespace cuweld::emulator {

/// The kernel that the program knows by this function's address. Null if it is no kernel.
Kernel* find_kernel(const void* function);

/// False, with a message that says why, for a kernel that only the host's pass has compiled. A GPU
/// answers its launch with cudaErrorInvalidDeviceFunction.
bool has_device_code(const Kernel& kernel);

}  // namespace cuweld::emulator

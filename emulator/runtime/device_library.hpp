#pragma once

namespace cuweld::emulator {

/// Called after each grid: puts what it printed in the order of its blocks.
void order_device_output();

/// Writes what kernels have printed to standard output.
void flush_device_output();

}  // namespace cuweld::emulator

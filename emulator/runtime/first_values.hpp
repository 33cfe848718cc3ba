#pragma once

#include <cstddef>

// The values that __device__ and __constant__ variables start with, which cudaDeviceReset gives
// them again. As on a GPU, it leaves __managed__ variables as they are.
namespace cuweld::emulator {

void remember_first_value(char* variable, std::size_t bytes);
void restore_first_values();

}  // namespace cuweld::emulator

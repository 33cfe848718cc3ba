#pragma once

#include <filesystem>

#include "support/process.hpp"

namespace cuweld {

/// The folder with the emulator's bin, include and lib.
std::filesystem::path emulator_root();

/// `arguments` as a command that has the emulator for its CUDA toolkit.
Command emulated(std::vector<std::string> arguments);

}  // namespace cuweld

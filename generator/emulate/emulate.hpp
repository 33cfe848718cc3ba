#pragma once

#include <filesystem>

#include "support/process.hpp"

namespace cuweld {

Error emulator_needs_wsl();

/// Its CUDA headers, which are installed on Windows too, to stand in for a toolkit's.
std::filesystem::path emulator_headers();

/// The folder with the emulator's bin, include and lib. Throws on Windows.
std::filesystem::path emulator_root(bool sanitize = false);

/// The folder of its twin, which builds programs for --sanitize.
inline constexpr std::string_view checking_toolkit = "emulator-sanitize";

/// `arguments` as a command that has the emulator for its CUDA toolkit.
Command emulated(std::vector<std::string> arguments, bool sanitize = false);

}  // namespace cuweld

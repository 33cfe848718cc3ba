#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Keeps NVIDIA's toolkit out of emulated builds.
namespace cuweld {

/// Put in NVCC_PREPEND_FLAGS. The emulator's nvcc drops it; NVIDIA's stops and prints it.
inline constexpr std::string_view real_nvcc_trap =
    "--cuweld-emulate-cannot-use-this-real-nvcc--set-NVCC-or-CUDACXX-to-plain-nvcc";

/// Changes a compiler's arguments so that the emulator in `root` comes before any real toolkit
/// that they name. Such a folder stays last in the search, as it may hold other things too.
std::vector<std::string> redirect_to_emulator(const std::vector<std::string>& words,
                                              const std::filesystem::path& root);

bool is_real_toolkit_header(const std::filesystem::path& header);

}  // namespace cuweld

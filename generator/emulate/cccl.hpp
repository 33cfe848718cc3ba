#pragma once

#include <filesystem>
#include <optional>

#include "support/error.hpp"

// Thrust, CUB and libcu++, together called CCCL. The emulator has no copy, and runs the user's.
namespace cuweld {

/// Names the folder that CCCL is in. The value "none" turns the search off.
inline constexpr const char* cccl_variable = "CUWELD_CCCL";

inline constexpr std::string_view how_to_get_cccl =
    "pip install nvidia-cuda-cccl, or conda install -c conda-forge cuda-cccl, or sudo apt install "
    "libthrust-dev libcu++-dev; or set CUWELD_CCCL to the folder of a copy";

/// A folder to search for CCCL's headers, which has nothing else in it. Where they lie among other
/// headers, as in CUDA 12, it is a folder of links in the user's cache. Throws if CUWELD_CCCL names
/// a folder that has no CCCL.
std::optional<std::filesystem::path> find_cccl();

/// The folder, in the emulator at `root`, that is to be searched just before CCCL's. It has
/// stand-ins for the few headers of CCCL that need NVIDIA's driver or compiler.
std::filesystem::path folder_before_cccl(const std::filesystem::path& root);

/// For a build that includes `header`, when find_cccl() gave nothing.
Error cccl_not_found(const std::string& header);

/// Whether this file is part of some copy of CCCL.
bool is_file_of_cccl(const std::filesystem::path& file);

}  // namespace cuweld

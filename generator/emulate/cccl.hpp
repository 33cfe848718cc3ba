#pragma once

#include <filesystem>
#include <optional>

#include "support/error.hpp"

// Thrust, CUB and libcu++, together called CCCL. The emulator has no copy, and runs the user's.
namespace cuweld {

/// Names the folder that CCCL is in. The value "none" turns the search off.
inline constexpr const char* cccl_variable = "CUWELD_CCCL";

/// A folder to search for CCCL's headers, which has nothing else in it. Where they lie among other
/// headers, as in CUDA 12, it is a folder of links in the user's cache. Throws if CUWELD_CCCL names
/// a folder that has no CCCL.
std::optional<std::filesystem::path> find_cccl();

/// For a build that includes `header`, when find_cccl() gave nothing.
Error cccl_not_found(const std::string& header);

/// Whether this file is part of some copy of CCCL.
bool is_cccl_header(const std::filesystem::path& file);

}  // namespace cuweld

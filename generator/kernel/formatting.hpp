#pragma once

#include <string>

#include "support/files.hpp"

namespace cuweld {

/// Lays out C, C++ or CUDA text for the file `path` of a project with clang-format: in the
/// project's style, or else in that of generated projects. Without clang-format it stays as it is.
std::string formatted(const std::string& text, const fs::path& project, const std::string& path);

/// The same for statements that go into the body of a function.
std::string formatted_statements(const std::string& text, const fs::path& project,
                                 const std::string& path);

}  // namespace cuweld

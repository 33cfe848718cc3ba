#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cuda/libraries.hpp"

// What is known of the packages that find_package() finds.
namespace cuweld {

/// Whether a package is known to bring nothing of CUDA's: no folder, no library and no flag.
bool is_plain_package(std::string_view name);

/// The library in a variable of FindCUDA's, such as CUDA_cublas_LIBRARY. Null for any other.
const Library* library_in_variable(std::string_view name);

/// What stands in for a variable that the toolkit or a plain package sets. Nothing for any other.
std::optional<std::string> package_variable(std::string_view name);

/// What stands in for the results of find_library() and find_path().
std::string found_library(std::string_view name);
std::string found_header_folder(std::string_view header);

/// The folders that the toolkit's targets give to those that link them, as a list.
std::string toolkit_include_folders();

}  // namespace cuweld

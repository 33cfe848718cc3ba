#pragma once

#include <map>
#include <string>
#include <vector>

#include "source/cmake_syntax.hpp"

// What becomes of the CUDA settings in a project's own CMake files.
namespace cuweld {

inline constexpr std::string_view architecture_flag =
    R"((?<![\w-])--?(?:arch|code|gencode|generate-code)[=\s;]+(?:arch=[\w${}]+,code=(?:\[[^\]]*\]|\\"[^"]*"|[\w${}]+)|(?:sm|compute)_[\w${}]+|native))";

/// What stands in for FindCUDA's variables and for paths into a toolkit, within one argument.
std::string modernised(std::string text, bool had_find_cuda);

/// The words of nvcc flags that are to stay.
std::vector<std::string> kept_flags(const std::vector<std::string>& words, bool& is_separable);

/// In FindCUDA's OPTIONS, a configuration's name starts the flags that are for it alone.
std::map<std::string, std::vector<std::string>> by_configuration(
    const std::vector<std::string>& words);

/// What cuweld_enable_cuda does in its place.
bool chooses_toolchain(const CMakeCommand& command);

}  // namespace cuweld

#pragma once

#include <set>
#include <string>
#include <vector>

#include "build/model.hpp"

// Where a project's settings do not say what it links, its sources may.
namespace cuweld::msbuild {

/// The bare names in #pragma comment(lib, "NAME.lib"), which only MSVC acts on.
std::set<std::string> libraries_in_pragmas(const BuildTarget& target);

/// Those of `idle` that have the program's only main, or define a function which its sources
/// declare and lack. Visual Studio lists a .cu file as one with no build step if CUDA's rules were
/// not there when the project was converted, or when the file was added.
std::vector<const SourceFile*> needed_among(std::vector<const SourceFile*> idle,
                                            const BuildTarget& target);

/// The host's linker takes from a static library only what is called, but the device linker takes
/// all kernels, and refuses two of one name. So a program stops using a library that it does not
/// call, if that repeats a kernel of its other parts.
void drop_clashing_libraries(Build& build, BuildTarget& program);

}  // namespace cuweld::msbuild

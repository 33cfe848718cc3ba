#pragma once

#include "build/cmake/dependencies.hpp"

// From a CMake target's properties to the commands that CMake would write for it.
namespace cuweld {

/// `own` are the properties of one source, or none for the target's other sources.
Step compile_step(const CMakeTarget& target, const Dependencies& dependencies, Language language,
                  const Properties& own);

/// `has_kernels` says that CUDA sources go into it, for which CMake adds the runtime.
Step link_step(const CMakeTarget& target, const Dependencies& dependencies, bool has_kernels);

/// What a directory gives to nvcc, even where no target was found in it.
std::vector<TracedWord> directory_words(const CMakeDirectory& directory);

}  // namespace cuweld

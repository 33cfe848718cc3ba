#pragma once

#include <map>
#include <vector>

#include "build/cmake/state.hpp"

namespace cuweld {

/// All that a CMake target depends on, directly or through other targets.
struct Dependencies {
  /// The project's own targets.
  std::vector<const CMakeTarget*> targets = {};
  /// The rest, as words of a link line: -lm, or a library's path.
  std::vector<TracedWord> words = {};
  /// One of the toolkit's targets is among them, and brings its folders.
  bool has_toolkit = false;
  /// A package is among them that compiles every C++ file for the GPU.
  bool has_gpu_compiler = false;
  /// Why they may bring more than was seen.
  Doubt doubt = {};
};

/// Those whose INTERFACE_ properties count when `target` is compiled.
Dependencies compile_dependencies(const CMakeTarget& target, const CMakeState& state);

/// Those that are on its link line. A static library's private ones are among them.
Dependencies link_dependencies(const CMakeTarget& target, const CMakeState& state);

/// The items of a list, with its generator expressions evaluated.
std::vector<TracedText> items_in(const Properties& properties, std::string_view name,
                                 std::string_view language = {});

}  // namespace cuweld

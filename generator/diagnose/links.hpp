#pragma once

#include <vector>

#include "diagnose/project.hpp"

namespace cuweld {

/// A program or a shared library, with the sources that go into it.
struct Link {
  const BuildTarget* target;
  const Step* step;
  /// Its own and those of its static libraries, as far as the tree has them.
  std::vector<Use> parts;

  [[nodiscard]] bool is_program() const { return target->type == BuildTarget::Type::program; }
  /// CMake and Visual Studio add to a link by themselves what others must spell out.
  [[nodiscard]] bool is_written_by_hand() const { return step->is_written_by_hand(); }
};

std::vector<Link> links_of(const Project& project);

/// The target with its own sources only, whatever its type.
Link own_sources_of(const BuildTarget& target);

/// The library of CUDA's that a flag links, or null.
const Library* library_linked_by(const Flag& flag);

bool links_library(const Step& step, const Library& library);

/// Whether the linker is sure to take this part. From a static library it takes only what is
/// called.
bool is_taken(const Link& link, const Use& part);

}  // namespace cuweld

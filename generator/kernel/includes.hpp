#pragma once

#include <set>
#include <string>
#include <vector>

#include "source/source_tree.hpp"

// Brings a project's headers into a kernel's files.
namespace cuweld {

/// What must be included for some names to be known.
struct Includes {
  std::set<std::string> system = {};
  /// In the order in which they must come.
  std::vector<const SourceFile*> project = {};

  void add(const Includes& other);
  /// False if one of them stops a build with the emulator.
  [[nodiscard]] bool is_emulated() const;
};

/// Adds a header after those that it counts on and does not include. Old headers leave that to the
/// sources, so these are the headers that one of the `sources` includes before it.
void add_with_forerunners(const SourceFile& header, const std::vector<const SourceFile*>& sources,
                          Includes& includes);

/// Throws if a C header has one of C++'s keywords as a name, since nvcc reads it as C++.
void require_valid_cxx(const SourceFile& header);

}  // namespace cuweld

#pragma once

#include <string>

namespace cuweld {

struct SourceFile;

/// A line of a file. Either part may be unknown.
struct Place {
  const SourceFile* file = nullptr;
  unsigned line = 0;
  /// As a log spells it, where the file is not in the project.
  std::string foreign_path = {};

  [[nodiscard]] bool is_in_tree() const { return file != nullptr; }
  [[nodiscard]] std::string path() const;
  /// Such as Makefile:12.
  [[nodiscard]] std::string text() const;
};

}  // namespace cuweld

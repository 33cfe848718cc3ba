#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cuweld {

struct SourceFile;

/// The place to change. Either part may be unknown.
struct Place {
  const SourceFile* file = nullptr;
  unsigned line = 0;
  /// As a log spells it, where the file is not in the project.
  std::string foreign_path = {};

  [[nodiscard]] std::string path() const;
};

struct Finding {
  Place place;
  std::string message;
  /// Empty for the cause's general fix. Lines after the first are text to add.
  std::string fix = {};
  bool is_error = true;
  /// The name, flag or header that it is about, by which a log's message finds it.
  std::string subject = {};
  /// A change that is certain: `piece` of the file's text becomes `replacement`.
  std::string_view piece = {};
  std::string replacement = {};
  std::string cause = {};
};

using Findings = std::vector<Finding>;

}  // namespace cuweld

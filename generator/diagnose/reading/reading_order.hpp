#pragma once

#include "diagnose/reading/units.hpp"

namespace cuweld {

/// Lines of one file that the preprocessor reads in a row.
struct ReadLines {
  const SourceFile* file;
  unsigned first;
  unsigned end;
  bool is_certain;
  /// The #include that follows them, if its header is not the tree's.
  std::optional<OutsideInclude> outside = {};
};

/// The source and what it includes, each file where it is first met.
std::vector<ReadLines> reading_order(const Units& units, const SourceFile& source);

/// The line of an #include, with the rest of a comment that begins there, and without its end.
std::string_view text_of_directive(const SourceFile& file, const Include& include);

}  // namespace cuweld

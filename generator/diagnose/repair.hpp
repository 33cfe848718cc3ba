#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/source_tree.hpp"

namespace cuweld {

using Words = std::vector<std::string_view>;

/// `piece`, which points into the file's text and may be empty, becomes `replacement`. That has
/// Unix line ends, and gets the file's own.
struct SourceEdit {
  const SourceFile* file;
  std::string_view piece;
  std::string replacement;
};

inline SourceEdit insertion_before(const SourceFile& file, std::string_view piece,
                                   std::string text) {
  return {&file, piece.substr(0, 0), std::move(text)};
}

inline SourceEdit insertion_after(const SourceFile& file, std::string_view piece,
                                  std::string text) {
  return {&file, piece.substr(piece.size()), std::move(text)};
}

/// The changed code uses a name from the header that `--fix` writes. See compat_header.hpp.
struct CompatUse {
  std::string name;
  /// The file that must include the header. Null if it has it through a replaced #include.
  const SourceFile* file = nullptr;
  /// Where the name is used. The #include goes above it.
  unsigned line = 0;
};

/// An #include of a header that is gone.
struct RetiredInclude {
  const SourceFile* file;
  const Include* include;
  /// Whether the header that `--fix` writes takes its place. If not, the line is only removed.
  bool is_replaced = true;
};

/// What `--fix` does about a finding. All of it is done, or none.
struct Repair {
  std::vector<SourceEdit> edits = {};
  std::vector<CompatUse> uses = {};
  std::vector<RetiredInclude> retired_includes = {};
  /// What the edit assumes and its owner should confirm, as a sentence without its full stop.
  std::string warning = {};
  /// A file to save as UTF-8 with a byte order mark, which every compiler reads.
  const SourceFile* recoded = nullptr;

  [[nodiscard]] bool empty() const {
    return edits.empty() && uses.empty() && retired_includes.empty() && recoded == nullptr;
  }
};

}  // namespace cuweld

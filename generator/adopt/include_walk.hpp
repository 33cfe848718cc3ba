#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "adopt/carried_copies.hpp"
#include "adopt/ported_build.hpp"

namespace cuweld {

struct ReadInclude {
  const SourceFile* from;
  const Include* include;
  /// The tree's file, or null.
  const SourceFile* header;
  /// No include folder of the source's own leads to that file.
  bool is_off_the_path = false;
};

/// Null if it is no library's. A path such as ext/SDL/include/SDL.h counts by its end: it leads to
/// a copy of the header, or --fix leads it to the installed one.
const HostLibrary* library_of(const ReadInclude& read);

/// What a compiler on Linux reads for one source.
struct Reading {
  /// The source comes first.
  std::vector<const SourceFile*> files = {};
  std::vector<ReadInclude> includes = {};
  /// Folders of the tree that hold headers which the source's own folders do not lead to.
  std::vector<std::string> missing_folders = {};
  /// The headers of these count as outside the tree.
  UnusableCopies unusable_copies = {};
  /// The lines of the source itself from which on its text is read, or is not.
  std::map<unsigned, bool> is_read_from = {{0, true}};

  [[nodiscard]] bool reads_line(unsigned line) const {
    return std::prev(is_read_from.upper_bound(line))->second;
  }
};

/// Follows #include and #if lines, with the defines and the include folders of a source.
class IncludeWalker {
 public:
  explicit IncludeWalker(const SourceTree& tree) : tree_(tree), copies_(tree) {}

  Reading read(const PortedSource& source,
               When::Configuration configuration = When::Configuration::optimised);

 private:
  class Walk;

  const std::vector<Token>& directives_of(const SourceFile& file);

  const SourceTree& tree_;
  CarriedCopies copies_;
  std::unordered_map<const SourceFile*, std::vector<Token>> directives_;
};

}  // namespace cuweld

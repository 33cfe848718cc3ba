#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "adopt/bundled_libraries.hpp"
#include "build/model.hpp"

// Libraries that a tree carries in a form that cannot work on Linux with today's toolkit.
namespace cuweld {

/// The include folders that lead to such copies, each with what it holds, as in "an old Thrust".
using UnusableCopies = std::map<std::string, std::string_view>;

class CarriedCopies {
 public:
  explicit CarriedCopies(const SourceTree& tree) : tree_(tree) {}

  /// `header` is the path of what an include folder gave for `name`. If the installed header must
  /// take its place, this adds that folder to `copies` and gives true.
  bool gives_way(const std::string& header, const std::string& name, Language language,
                 UnusableCopies& copies);

 private:
  bool has_own_build(const std::string& folder, std::string_view library);

  const SourceTree& tree_;
  /// Whether each file that tells a copy's kind has the sign of an unusable one.
  std::map<std::string, bool> has_sign_;
  std::optional<BundledLibraries> bundled_;
};

/// The CMake commands that have these folders searched after the system's. Each gets a note.
std::vector<std::string> lines_to_search_last(const UnusableCopies& copies,
                                              std::vector<std::string>& notes);

}  // namespace cuweld

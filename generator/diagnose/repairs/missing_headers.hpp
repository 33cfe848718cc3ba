#pragma once

#include <string_view>
#include <vector>

#include "diagnose/reading/library_reader.hpp"
#include "diagnose/reading/units.hpp"

// Standard headers that a source uses, and that only came in with another.
namespace cuweld {

struct MissingHeader {
  UnitUse where;
  std::string_view header;
  /// It adds the #include to the file that has the use.
  SourceEdit edit;
};

class MissingHeaderFinder {
 public:
  explicit MissingHeaderFinder(const Units& units);

  /// Those that no header of the unit brings, each with its first use that `counts`.
  std::vector<MissingHeader> find(const Unit& unit,
                                  const std::function<bool(const UnitUse&)>& counts);

  /// Whether it is known, or can be read, what each of the unit's headers brings.
  bool understands(const Unit& unit);

 private:
  /// Those of the unit's libraries that no table knows, and that could be read.
  std::vector<const LibraryContents*> libraries_of(const Unit& unit);

  const Units& units_;
  UseFilter filter_;
  LibraryReader libraries_;
  /// The headers that each file was given so far.
  std::unordered_map<const SourceFile*, std::set<std::string_view>> added_;
};

void check_missing_headers(const Project& project, Findings& findings);

}  // namespace cuweld

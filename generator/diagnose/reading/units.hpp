#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "diagnose/reading/code_map.hpp"
#include "diagnose/reading/file_names.hpp"
#include "diagnose/reading/include_finder.hpp"

// Each source with all that it includes, as a compiler on Linux would see them if every #include
// were spelled rightly.
namespace cuweld {

class TreeMap;

struct UnitFile {
  const SourceFile* file;
  const FileNames* names;
  /// No #if on the way to it may be false.
  bool is_certain;
};

/// An #include of a header that is not the tree's.
struct OutsideInclude {
  const SourceFile* file;
  const Include* include;
  /// As Linux spells it.
  std::string_view header;
  bool is_certain;
};

/// Whether it is known what the header declares on Linux.
bool is_known_header(std::string_view header);

struct Unit {
  const SourceFile* source;
  std::vector<UnitFile> files = {};
  std::vector<OutsideInclude> outside = {};
  bool is_cuda = false;

  [[nodiscard]] bool is_c() const { return source->kind == FileKind::c && !is_cuda; }
  [[nodiscard]] bool declares(std::string_view name) const;
  [[nodiscard]] bool uses_namespace_std() const;
  /// Whether it is sure to read this header of the system or the toolkit, perhaps through another.
  [[nodiscard]] bool includes(std::string_view wanted) const;
  /// Whether it is known what each header from outside declares.
  [[nodiscard]] bool has_only_known_headers() const;
};

using FileTest = std::function<bool(const SourceFile&)>;

class Units {
 public:
  explicit Units(const Project& project);

  /// The sources that a build on Linux may compile, and whose includes can all be seen.
  [[nodiscard]] const std::vector<const SourceFile*>& built_sources() const { return built_; }
  /// A file of the tree for which `is_left_out` holds counts as one from outside.
  [[nodiscard]] Unit unit_of(const SourceFile& source, const FileTest& is_left_out = {}) const;

  [[nodiscard]] const CodeMap& map_of(const SourceFile& file) const;
  [[nodiscard]] const FileNames& names_in(const SourceFile& file) const;
  /// For each of the file's outline.includes.
  [[nodiscard]] const std::vector<IncludeTarget>& targets_in(const SourceFile& file) const;
  [[nodiscard]] const IncludeFinder& finder() const { return finder_; }
  [[nodiscard]] const TreeMap& code() const;
  /// Whether the unit, or a flag of the build, gives the name a meaning.
  [[nodiscard]] bool is_own_name(const Unit& unit, std::string_view name) const;
  /// Whether the build may include more than the source's text says.
  [[nodiscard]] bool may_have_forced_include(const SourceFile& source) const;

 private:
  void follow_includes(Unit& unit, bool is_certain, const FileTest& is_left_out) const;

  const Project& project_;
  IncludeFinder finder_;
  RareFlag forced_include_;
  bool has_precompiled_headers_ = false;
  std::vector<const SourceFile*> built_;
  std::set<std::string, std::less<>> defined_by_flags_;
  mutable std::shared_ptr<const TreeMap> code_;
  mutable std::unordered_map<const SourceFile*, CodeMap> maps_;
  mutable std::unordered_map<const SourceFile*, FileNames> names_;
  mutable std::unordered_map<const SourceFile*, std::vector<IncludeTarget>> targets_;
};

/// A use of a name somewhere in a unit.
struct UnitUse {
  const SourceFile* file;
  const NameUse* use;
  /// Both the file and the line are sure to be compiled.
  bool is_certain;
};

/// Picks out the uses that one check cares for. A header that many sources include is searched
/// once.
class UseFilter {
 public:
  explicit UseFilter(std::function<bool(const NameUse&)> test) : test_(std::move(test)) {}

  std::vector<UnitUse> uses_in(const Unit& unit);

 private:
  std::function<bool(const NameUse&)> test_;
  std::unordered_map<const SourceFile*, std::vector<const NameUse*>> picked_;
};

/// The files of every built source's unit, each once.
std::vector<UnitFile> compiled_files(const Units& units);

}  // namespace cuweld

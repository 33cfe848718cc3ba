#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "source/cmake_syntax.hpp"
#include "source/fortran.hpp"
#include "source/outline.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"

namespace cuweld {

enum class FileKind {
  other,
  c,
  cxx,
  cuda,
  header,
  fortran,
  // The rest are build files.
  cmake,
  makefile,
  script,
  presets,
  visual_studio,
  other_build,
};

FileKind kind_of(const fs::path& path);

struct SourceFile {
  /// Relative to the tree's root, with forward slashes.
  std::string path;
  FileKind kind;
  SavedText saved;
  Outline outline = {};
  FortranOutline fortran = {};
  CMakeFile cmake = {};
  /// For each of outline.includes, the tree's file, or null.
  std::vector<const SourceFile*> included = {};
  bool is_included = false;
  /// Filled when a line is first asked for.
  mutable std::vector<std::size_t> line_starts = {};

  [[nodiscard]] const std::string& text() const { return saved.text(); }
  [[nodiscard]] std::string_view line(unsigned number) const;
  [[nodiscard]] std::string_view indent_of_line(unsigned number) const;
  [[nodiscard]] bool is_code() const { return kind >= FileKind::c && kind <= FileKind::header; }
  [[nodiscard]] bool is_build_file() const { return kind >= FileKind::cmake; }
  [[nodiscard]] fs::path folder() const { return fs::path(path).parent_path(); }
};

struct Definition {
  const SourceFile* file;
  const Function* function;
};

struct UnreadFile {
  std::string path;
  /// To follow the path, as in "is not text".
  std::string reason;
};

using IncludeFilter = std::function<bool(const Include&)>;

/// The sources and build files below a folder, read and linked by their #include lines. It leaves
/// out hidden folders, build folders, virtual environments and symlinked folders.
class SourceTree {
 public:
  static constexpr std::size_t largest_file = std::size_t{32} << 20;

  /// Reads `parts` of `root`, or all of it. Stops looking after `most_entries` files and folders.
  explicit SourceTree(fs::path root, const std::vector<fs::path>& parts = {"."},
                      std::size_t most_entries = SIZE_MAX);
  /// The tree as it will be once these files are written. It reads no file again.
  SourceTree(const SourceTree& before, const FileSet& written);
  SourceTree(const SourceTree&) = delete;
  SourceTree& operator=(const SourceTree&) = delete;

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] const std::deque<SourceFile>& files() const { return files_; }
  [[nodiscard]] const std::vector<UnreadFile>& skipped() const { return skipped_; }
  /// For commands that write, which would go wrong if they took such a file for absent.
  void require_none_held_open() const;

  [[nodiscard]] const SourceFile* at(const fs::path& path) const;
  /// Those in and below a folder, whose path is empty or ends with a slash.
  [[nodiscard]] std::vector<const SourceFile*> files_in(const std::string& folder) const;
  /// The file whose path shares the longest ending with one from another machine or folder.
  [[nodiscard]] const SourceFile* nearest_to(std::string_view foreign_path) const;
  /// Every declaration and definition of this name.
  [[nodiscard]] const std::vector<Definition>& functions(std::string_view name) const;
  /// Whether any file has a function, variable or macro of this name.
  [[nodiscard]] bool declares(std::string_view name) const {
    return names_.contains(name) || !functions(name).empty();
  }
  [[nodiscard]] bool has_name(std::string_view name) const { return names_.contains(name); }

 private:
  void add_folder(const fs::path& folder, std::size_t& entries_left);
  void add_file(const fs::path& path);
  void add_text(const std::string& path, SavedText saved);
  void link_files();
  [[nodiscard]] const SourceFile* resolve(const SourceFile& from, const Include& include) const;

  fs::path root_;
  std::deque<SourceFile> files_;
  std::vector<UnreadFile> skipped_;
  std::map<std::string, SourceFile*> by_path_;
  std::multimap<std::string, SourceFile*> by_name_;
  std::unordered_map<std::string_view, std::vector<Definition>> functions_;
  std::set<std::string_view> names_;
};

/// `file` and all that it includes, through the lines that pass `follows`.
std::vector<const SourceFile*> reach(const SourceFile& file, const IncludeFilter& follows = {});

}  // namespace cuweld

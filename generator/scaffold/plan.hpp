#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "source/source_tree.hpp"
#include "support/files.hpp"

namespace cuweld {

/// What a command will do below a folder, and the bytes that it worked that out from. A file that
/// no longer holds those bytes is never overwritten.
class Plan {
 public:
  struct Change {
    std::string path;
    /// Nothing for a new file.
    std::optional<std::string> before;
    /// Nothing for a file that is removed.
    std::optional<std::string> after;
    bool is_executable = false;
    /// The file whose owner and mode a new file takes, if it is a kept copy of one.
    std::string copy_of = {};
  };

  explicit Plan(fs::path root) : root_(std::move(root)) {}

  [[nodiscard]] const fs::path& root() const { return root_; }

  /// A file's bytes, or nothing if there is no such file. Asking again gives the same answer.
  const std::optional<std::string>& read(const std::string& path);
  /// The same as read(), for a file that a SourceTree has read already.
  void rely_on(const SourceFile& file);

  /// Creates a file, or replaces one that the plan has read. One that it has not read is in the
  /// way, unless it holds `content` already.
  void write(const std::string& path, std::string content, bool is_executable = false);
  /// Saves a changed text in the file's own encoding.
  void rewrite(const SourceFile& file, std::string_view text);
  void remove(const std::string& path);
  /// Keeps the present bytes of `path` under another name, with its owner and mode.
  void keep_copy(const std::string& path, const std::string& copy);

  /// In the order of their paths.
  [[nodiscard]] const std::map<std::string, Change>& changes() const { return changes_; }
  /// The new bytes of each file that it writes.
  [[nodiscard]] FileSet written_files() const;
  [[nodiscard]] bool empty() const { return changes_.empty(); }

  /// The changes that are still to be made, in a safe order. Throws if the folder is no longer as
  /// the plan saw it, or if a file is read-only or lies outside the root.
  [[nodiscard]] std::vector<Change> checked_changes() const;

 private:
  fs::path root_;
  std::map<std::string, std::optional<std::string>> seen_;
  std::map<std::string, Change> changes_;
};

/// Where a path of a plan really is. Throws if symlinks or `..` lead out of `root`.
fs::path real_place(const fs::path& root, const std::string& path);

/// A plain file's bytes, or nothing if there is no such file.
std::optional<std::string> read_if_file(const fs::path& file);

Error changed_meanwhile(const fs::path& file);

}  // namespace cuweld

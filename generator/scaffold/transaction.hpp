#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace cuweld {

/// Changes files, and takes every change back when it goes, unless it was committed.
class Transaction {
 public:
  Transaction() = default;
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void make_folders(const fs::path& folder);
  /// Writes a file that is not there yet. It takes the owner and mode of `model`, if that is given.
  void create(const fs::path& file, std::string_view content, const fs::path& model = {});
  /// Renames a file to a name that is free.
  void move(const fs::path& from, const fs::path& to);
  /// Gives `file`, which must hold `expected`, the bytes of `staged`, which is used up. The file
  /// keeps its owner, mode and hard links.
  void replace(const fs::path& file, const std::string& expected, const fs::path& staged);

  void commit() { undo_steps_.clear(); }

 private:
  void overwrite(const fs::path& file, const std::string& expected, const fs::path& staged);

  std::vector<std::function<void()>> undo_steps_;
};

}  // namespace cuweld

#pragma once

#include <filesystem>

namespace cuweld {

/// While it lives, another program that wants the same folder waits, and says so on standard
/// error. A holder that is killed lets go.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace cuweld

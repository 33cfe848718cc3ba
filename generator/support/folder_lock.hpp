#pragma once

#include <cstdint>
#include <filesystem>

#include "support/terminal.hpp"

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
  static void say_why_waiting(const std::filesystem::path& folder) {
    print_progress("Waiting for another cuweld to finish in " + folder.string());
  }

  /// A file descriptor, or on Windows a mutex.
  std::intptr_t handle_ = -1;
};

}  // namespace cuweld

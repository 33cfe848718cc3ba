#pragma once

#include <csignal>
#include <filesystem>

namespace cuweld {

/// While it lives, Ctrl-C and other requests to stop wait.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
#ifndef _WIN32
  sigset_t before_{};
#endif
};

/// While it lives, another cuweld that wants the same folder waits. A killed holder lets go.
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

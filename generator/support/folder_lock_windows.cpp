#include <fmt/format.h>
#include <uv.h>

#include <bit>

#include "support/folder_lock.hpp"

namespace cuweld {
namespace {

/// The folder's numbers are the same however its path is spelt. Empty if there is no such folder.
std::string name_of_mutex(const std::filesystem::path& folder) {
  uv_fs_t request;
  std::string name;
  if (uv_fs_stat(nullptr, &request, folder.string().c_str(), nullptr) == 0) {
    name = fmt::format(R"(Global\cuweld-{}-{})", request.statbuf.st_dev, request.statbuf.st_ino);
  }
  uv_fs_req_cleanup(&request);
  return name;
}

}  // namespace

// Windows cannot lock a folder, and a lock file would be left behind by a kill. Another user's
// mutex cannot be opened; going on is safe, since a file that has changed is never overwritten.
FolderLock::FolderLock(const std::filesystem::path& folder) {
  const std::string name = name_of_mutex(folder);
  HANDLE mutex = name.empty() ? nullptr : CreateMutexA(nullptr, FALSE, name.c_str());
  handle_ = std::bit_cast<std::intptr_t>(mutex);
  if (mutex != nullptr && WaitForSingleObject(mutex, 0) == WAIT_TIMEOUT) {
    say_why_waiting(folder);
    WaitForSingleObject(mutex, INFINITE);
  }
}

FolderLock::~FolderLock() {
  if (auto* const mutex = std::bit_cast<HANDLE>(handle_)) {
    ReleaseMutex(mutex);
    CloseHandle(mutex);
  }
}

}  // namespace cuweld

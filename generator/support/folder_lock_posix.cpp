#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "support/folder_lock.hpp"

namespace cuweld {

// Some network file systems have no locks. Going on without one is better than refusing, since a
// file that has changed is still never overwritten.
FolderLock::FolderLock(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  handle_ = descriptor;
  if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    say_why_waiting(folder);
    flock(descriptor, LOCK_EX);
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) {
    close(static_cast<int>(handle_));
  }
}

}  // namespace cuweld

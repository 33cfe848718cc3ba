#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "support/folder_lock.hpp"
#include "support/terminal.hpp"

namespace cuweld {

// Some network file systems have no locks. Going on without one is better than refusing, since a
// file that has changed is still never overwritten.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    print_progress("Waiting for another cuweld to finish in " + folder.string());
    flock(descriptor_, LOCK_EX);
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

}  // namespace cuweld

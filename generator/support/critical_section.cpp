#include "support/critical_section.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace cuweld {

#ifdef _WIN32

HeldSignals::HeldSignals() { SetConsoleCtrlHandler(nullptr, TRUE); }
HeldSignals::~HeldSignals() { SetConsoleCtrlHandler(nullptr, FALSE); }

// Windows has no advisory lock for a folder.
FolderLock::FolderLock(const std::filesystem::path& /*folder*/) {}
FolderLock::~FolderLock() = default;

#else

HeldSignals::HeldSignals() {
  // Past a file size limit, a write should fail like any other and not end the program.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    sigaddset(&held, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

HeldSignals::~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

// Some network file systems have no locks. Going on without one is better than refusing.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ >= 0) {
    flock(descriptor_, LOCK_EX);
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

#endif

}  // namespace cuweld

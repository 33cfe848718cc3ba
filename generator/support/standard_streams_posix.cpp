#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <initializer_list>

#include "support/standard_streams.hpp"

namespace cuweld {
namespace {

void set_write_signals(void (*action)(int)) {
  for (const int signal : {SIGPIPE, SIGXFSZ}) {
    static_cast<void>(std::signal(signal, action));
  }
}

}  // namespace

void prepare_standard_streams() {
  // open() takes the lowest free number, so going upwards fills each gap in turn.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
  set_write_signals(SIG_IGN);
}

bool write_text(std::FILE* stream, std::string_view text) {
  const bool is_written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  return is_written || errno == EPIPE;
}

void restore_write_signals() { set_write_signals(SIG_DFL); }

}  // namespace cuweld

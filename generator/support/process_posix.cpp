#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/process.hpp"
#include "support/standard_streams.hpp"

namespace cuweld {

int replace_process(const Command& command) {
  for (const auto& [name, value] : command.environment) {
    if (value.empty()) {
      unsetenv(name.c_str());
    } else {
      setenv(name.c_str(), value.c_str(), 1);
    }
  }
  if (!command.folder.empty()) {
    std::filesystem::current_path(command.folder);
  }
  restore_write_signals();
  std::vector<std::string> arguments = command.arguments;
  execvp(arguments[0].c_str(), c_strings(arguments).data());
  throw cannot_run(arguments[0], std::strerror(errno));
}

}  // namespace cuweld

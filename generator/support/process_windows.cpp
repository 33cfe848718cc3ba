#include "support/process.hpp"
#include "support/stopping.hpp"

namespace cuweld {

int replace_process(const Command& command) {
  // Ctrl-C reaches both programs. If it ended this one, the other would be killed with it.
  const DeferredStop deferred_stop;
  const Outcome outcome =
      run_process({command.arguments, command.folder, command.environment, Output::inherit});
  if (!outcome.trouble.empty()) {
    throw cannot_run(command.arguments[0], outcome.trouble);
  }
  return outcome.status;
}

}  // namespace cuweld

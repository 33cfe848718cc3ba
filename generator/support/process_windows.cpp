#include "support/process.hpp"
#include "support/stopping.hpp"

namespace cuweld {

int replace_process(const Command& command) {
  // Ctrl-C reaches both programs. If it ended this one, the other would be killed with it.
  const DeferredStop deferred_stop;
  return wait_for_process(command);
}

}  // namespace cuweld

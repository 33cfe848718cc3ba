#include "cli/pip_step.hpp"

#include <fmt/format.h>

#include "support/environment.hpp"
#include "support/terminal.hpp"
#include "toolchain/gpus.hpp"

namespace cuweld {

std::string pip_step(const std::string& command) {
  if (on_windows) {
    return command;
  }
  // Debian and Ubuntu do not let pip install into the system's Python.
  if (environment_variable("VIRTUAL_ENV").empty() && environment_variable("CONDA_PREFIX").empty()) {
    print_progress(
        "note: no virtual environment is active. Activate the one that has your PyTorch, or make "
        "one: python3 -m venv ~/venv && . ~/venv/bin/activate");
  }
  const Driver driver = ask_driver();
  if (!driver.gpus.empty()) {
    return command;
  }
  print_progress(
      fmt::format("note: {}; with CUWELD_EMULATE=1 the kernels run on the CPU", driver.trouble));
  return "CUWELD_EMULATE=1 " + command;
}

}  // namespace cuweld

#include "emulate/emulate.hpp"

#include <memory>

#include "cli/commands.hpp"

namespace cuweld {

Action define_emulate(CLI::App& command) {
  const auto words = std::make_shared<std::vector<std::string>>();
  command.add_option("COMMAND", *words, "The command and its arguments, after --")->required();
  command.positionals_at_end();
  return [words] { return replace_process(emulated(*words)); };
}

}  // namespace cuweld

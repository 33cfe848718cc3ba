#include "emulate/emulate.hpp"

#include "cli/commands.hpp"
#include "support/error.hpp"

namespace cuweld {

Action define_emulate(CLI::App& command) {
  add_words(command, passed_on, "The command and its arguments, after --");
  CLI::Option* sanitize = add_sanitize(command);
  command.positionals_at_end();
  return [&command, sanitize] {
    const std::vector<std::string>& words = command.get_option(passed_on)->results();
    if (words.empty()) {
      throw Error("there is no command to run", "put one after --, as in: cuweld emulate -- make");
    }
    return replace_process(emulated(words, !sanitize->empty()));
  };
}

}  // namespace cuweld

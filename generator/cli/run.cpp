#include "run/run.hpp"

#include <memory>

#include "cli/commands.hpp"

namespace cuweld {

Action define_run(CLI::App& command) {
  const auto request = std::make_shared<RunRequest>();
  command.add_option("PATH", request->path, "A project's folder, or one .cu file")
      ->capture_default_str();
  add_words(command, passed_on, "The program's arguments, after --");
  command.add_option("--target", request->target, "The program to run, where there are several");
  command.add_option("--on", request->device, "Where to run; by default the GPU, if one is usable")
      ->check(CLI::IsMember({"gpu", "cpu"}));
  CLI::Option* sanitize = add_sanitize(command);
  return [request, sanitize, &command] {
    request->sanitize = !sanitize->empty();
    request->arguments = command.get_option(passed_on)->results();
    return build_and_run(*request);
  };
}

}  // namespace cuweld

#include "cli/commands.hpp"

#include <fmt/format.h>

#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string as_argument(const std::filesystem::path& folder) {
  return shell_quoted((folder.string().starts_with('-') ? "./" : "") + folder.string());
}

}  // namespace

CLI::Option* add_dry_run(CLI::App& command) {
  return command.add_flag("--dry-run")
      ->description("Show the changes as a diff, and write nothing");
}

CLI::Option* add_json(CLI::App& command) {
  return command.add_flag("--json")->description("Print the findings as JSON");
}

CLI::Option* add_sanitize(CLI::App& command) {
  return command.add_flag("--sanitize")
      ->description("Find races, overruns and other faults in kernels");
}

CLI::Option* add_words(CLI::App& command, const std::string& name, const std::string& help) {
  return command.add_option(name, help)->expected(0, -1)->allow_extra_args();
}

std::string command_on(const std::string& command, const std::filesystem::path& folder) {
  return folder == "." ? command : command + " " + as_argument(folder);
}

std::string command_in(const std::filesystem::path& folder, const std::string& command) {
  if (folder == ".") {
    return command;
  }
  // PowerShell 5 has no &&, and the Command Prompt has no semicolon.
  const char* const then = on_windows ? "\n      " : " && ";
  return fmt::format("{} {}{}{}", change_folder, as_argument(folder), then, command);
}

}  // namespace cuweld

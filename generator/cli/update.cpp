#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "scaffold/managed_files.hpp"
#include "scaffold/turn.hpp"
#include "support/installation.hpp"
#include "support/terminal.hpp"

namespace cuweld {

Action define_update(CLI::App& command) {
  const auto folder = std::make_shared<std::string>(".");
  command.add_option("DIR", *folder, "The project")->capture_default_str();
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    const fs::path project = find_project(*folder);
    const Turn turn(project, "update", !dry_run->empty());
    const Update update = plan_update(project);
    turn.carry_out(update.plan);
    if (!*dry_run) {
      print_result(update.plan.empty()
                       ? fmt::format("Already up to date with cuweld {}\n", version())
                       : fmt::format("Updated the build files to cuweld {}\n", version()));
    }
    for (const std::string& note : update.notes) {
      print_progress("note: " + note);
    }
    for (const std::string& path : update.conflicts) {
      print_error({fmt::format("{} has a conflict between your edits and cuweld's", path),
                   "keep one side of each part between <<<<<<< and >>>>>>>"});
    }
    if (!*dry_run && !update.plan.empty() && update.conflicts.empty()) {
      print_result(fmt::format("Next: {}\n", command_on("cuweld check", *folder)));
    }
    return update.conflicts.empty() ? 0 : 1;
  };
}

}  // namespace cuweld

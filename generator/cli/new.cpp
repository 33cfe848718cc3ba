#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "scaffold/new_project.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {

Action define_new(CLI::App& command) {
  struct Flags {
    std::string folder;
    NewProject request;
    bool dry_run = false;
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("DIR", flags->folder, "The folder to create; it may exist if it is empty")
      ->required();
  command.add_option("--kind", flags->request.kind, "One of those that `cuweld list` shows")
      ->capture_default_str();
  command.add_option_function<std::string>(
      "--name", [flags](const std::string& name) { flags->request.name = name; },
      "The project's name, if not the folder's");
  command.add_flag("--dry-run", flags->dry_run, "Show the files as a diff, and write nothing");

  return [flags] {
    flags->request.folder = flags->folder;
    const Plan plan = plan_new_project(flags->request);
    if (flags->dry_run) {
      print_result(show(plan));
      return 0;
    }
    apply(plan);
    const std::string folder = (flags->folder.starts_with('-') ? "./" : "") + flags->folder;
    print_result(fmt::format("Created a {} project in {}\nNext: cuweld run{}\n",
                             flags->request.kind, folder,
                             folder == "." ? "" : " " + shell_quoted(folder)));
    return 0;
  };
}

}  // namespace cuweld

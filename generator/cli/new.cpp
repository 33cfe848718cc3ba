#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/pip_step.hpp"
#include "scaffold/diff.hpp"
#include "scaffold/new_project.hpp"
#include "scaffold/turn.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string next_command(const NewProject& request, const PlannedProject& project) {
  if (request.is_bare) {
    return command_in(request.folder,
                      shell_quoted({"cuweld", "add", "kernel", "scale(float x[n], int n, float a)",
                                    "--body", "x[i] *= a;"}));
  }
  if (project.next.starts_with("pip ")) {
    return command_in(request.folder, pip_step(project.next));
  }
  return project.next.empty() ? command_on("cuweld run", request.folder)
                              : command_in(request.folder, project.next);
}

}  // namespace

Action define_new(CLI::App& command) {
  const auto request = std::make_shared<NewProject>();
  const auto into = [](std::optional<std::string>& field) {
    return [&field](const std::string& value) { field = value; };
  };
  CLI::Option* folder =
      command.add_option("DIR", "The folder to create; it may exist if it is empty")->required();
  CLI::Option* kind =
      command.add_option("--kind", request->kind, "A kind that `cuweld list` shows")
          ->capture_default_str();
  CLI::Option* sample =
      command
          .add_option_function<std::string>("--sample", into(request->sample),
                                            "Copy a sample that `cuweld list` shows")
          ->excludes(kind);
  command
      .add_option_function<std::string>("--template", into(request->template_folder),
                                        "Render a template folder of your own")
      ->excludes(kind, sample);
  command
      .add_option_function<std::string>("--name", into(request->name),
                                        "The project's name, if not the folder's")
      ->excludes(sample);
  command.add_option("--set", request->settings, "Fill a variable of the template")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->excludes(sample);
  command.add_flag("--bare", request->is_bare, "Leave out the demonstration kernel")
      ->excludes(sample);
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    request->folder = folder->results().at(0);
    const PlannedProject project = plan_new_project(*request);
    if (*dry_run) {
      print_result(as_diff(project.plan));
      return 0;
    }
    create_files(project.plan);
    const std::string next = next_command(*request, project);
    print_result(fmt::format("Created {} in {}\nNext: {}\n", project.description,
                             request->folder.string(), next));
    return 0;
  };
}

}  // namespace cuweld

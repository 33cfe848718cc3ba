#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/pip_step.hpp"
#include "kernel/add_kernel.hpp"
#include "scaffold/manifest.hpp"
#include "scaffold/turn.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct Flags {
  std::string declaration;
  std::string types;
  std::string folder = ".";
  KernelRequest request;
};

std::string headline(const KernelRequest& request, const AddedKernel& added) {
  const std::string& name = request.declaration.name;
  if (added.was_there) {
    return fmt::format("Kept {} as it is\n", name);
  }
  if (request.wraps) {
    return fmt::format("Wrapped {} at the end of {}\n", name, added.source);
  }
  if (trim(request.body).empty()) {
    return fmt::format("Added {}; write its body in {}\n", name, added.source);
  }
  return fmt::format("Added {} in {}\n", name, added.source);
}

std::string workflow_command(bool is_emulated) {
  return fmt::format("cmake --workflow --preset {}",
                     is_emulated && !on_windows ? "emu" : "release");
}

std::string command_to_try(const AddedKernel& added) {
  if (added.is_in_python) {
    const std::string install = "pip install .";
    return added.is_emulated ? pip_step(install) : install;
  }
  if (!added.untested_program.empty()) {
    return "cuweld run --target " + shell_quoted(added.untested_program);
  }
  return workflow_command(added.is_emulated);
}

int add_kernel(Flags& flags, bool is_dry_run) {
  KernelRequest& request = flags.request;
  request.declaration = read_kernel_declaration(flags.declaration, flags.types);
  request.has_gradient = request.has_gradient || !request.backward_body.empty();
  const std::string& name = request.declaration.name;
  const fs::path project = find_project(flags.folder);
  const Turn turn(project, "add kernel " + name, is_dry_run);
  if (turn.has_finished_same_job()) {
    print_result(fmt::format("Finished adding {}, which was interrupted\nNext: {}\n", name,
                             command_in(flags.folder, workflow_command(true))));
    return 0;
  }
  const AddedKernel added = plan_kernel(project, request);
  turn.carry_out(added.plan);
  if (is_dry_run) {
    print_progress(trim(added.summary));
  } else {
    print_result(headline(request, added) + added.summary);
  }
  for (const std::string& note : added.notes) {
    print_progress("note: " + note);
  }
  for (const std::string& lines : added.by_hand) {
    print_result(lines);
  }
  if (!is_dry_run) {
    print_result(fmt::format("Next: {}\n", command_in(flags.folder, command_to_try(added))));
  }
  return 0;
}

}  // namespace

Action define_add(CLI::App& command) {
  const auto flags = std::make_shared<Flags>();
  KernelRequest& request = flags->request;
  command.add_option("WHAT", "kernel")->required()->check(CLI::IsMember({"kernel"}));
  command
      .add_option("DECLARATION", flags->declaration,
                  "Its name and parameters, as in \"add(const float x[n], float y[n], int n)\"")
      ->required();
  CLI::Option* body = command.add_option("--body", request.body,
                                         "The statements for one element, as in \"y[i] += x[i];\"");
  command
      .add_option("--over", request.over, "Its indices and their bounds, if not an array's shape")
      ->type_name("I:N,...");
  CLI::Option* reduce = command
                            .add_option("--reduce", request.reduction,
                                        "Combine what the body returns for each element")
                            ->check(CLI::IsMember({"sum", "min", "max"}));
  CLI::Option* wrap =
      command
          .add_flag("--wrap", request.wraps, "The kernel is in a .cu file already; add all but it")
          ->excludes(body, reduce);
  command.add_option("--block", request.block, "With --wrap, the threads of a block")
      ->type_name("X,Y,Z")
      ->needs(wrap);
  command.add_flag("--grad", request.has_gradient,
                   "In a Python project, add NAME_backward and wire it to PyTorch's autograd");
  command.add_option("--grad-body", request.backward_body,
                     "The same, with the backward kernel's statements for one element");
  command.add_option("--types", flags->types, "For a template, the types to compile it for")
      ->type_name("A,B");
  command.add_option("--target", request.target,
                     "The CMake target to add it to, where there are several");
  command.add_option("-C", flags->folder, "The project's folder")->capture_default_str();
  command.add_flag("--test", request.starts_tests, "Write a test even if the project has none yet");
  CLI::Option* dry_run = add_dry_run(command);
  return [=] { return add_kernel(*flags, !dry_run->empty()); };
}

}  // namespace cuweld

#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "scaffold/add_kernel.hpp"
#include "scaffold/manifest.hpp"
#include "scaffold/turn.hpp"
#include "support/terminal.hpp"

namespace cuweld {

Action define_add(CLI::App& command) {
  struct Flags {
    std::string declaration;
    std::string types;
    std::string target;
    std::string folder = ".";
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("WHAT", "kernel")->required()->check(CLI::IsMember({"kernel"}));
  command.add_option("DECLARATION", flags->declaration, "Its name and parameters, in quotes")
      ->required();
  command.add_option("--types", flags->types, "For a template, the types to compile it for")
      ->type_name("A,B");
  command.add_option("--target", flags->target,
                     "The CMake target to add it to, where there are several");
  command.add_option("-C", flags->folder, "The project's folder")->capture_default_str();
  CLI::Option* test =
      command.add_flag("--test")->description("Write a test even if the project has none yet");
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    const KernelDeclaration kernel = read_kernel_declaration(flags->declaration, flags->types);
    const fs::path project = find_project(flags->folder);
    const Turn turn(project, "add kernel " + kernel.name, !dry_run->empty());
    const std::string next = command_in(flags->folder, "cmake --workflow --preset emu");
    if (turn.has_finished_same_job()) {
      print_result(
          fmt::format("Finished adding {}, which was interrupted\nNext: {}\n", kernel.name, next));
      return 0;
    }
    const AddedKernel added = plan_kernel(project, kernel, flags->target, !test->empty());
    turn.carry_out(added.plan);
    if (!*dry_run) {
      print_result(fmt::format("Added {}; write its body in {}\n", kernel.name, added.source));
    }
    if (!added.has_test) {
      print_progress("note: the project has no tests, so none was written; --test starts them");
    }
    for (const std::string& lines : added.by_hand) {
      print_result("The place for this was not found, so add it " + lines + "\n");
    }
    if (!*dry_run) {
      print_result("Next: " + next + "\n");
    }
    return 0;
  };
}

}  // namespace cuweld

#include "bind/bind.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "scaffold/project_edits.hpp"
#include "scaffold/turn.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// `path` is the plan's.
void write_module_file(const std::string& path, const fs::path& as_typed, const Binding& binding,
                       Plan& plan) {
  const std::optional<std::string>& present = plan.read(path);
  const bool is_ours = present && (present->empty() || present->starts_with(binding_mark));
  if (fs::exists(as_typed) && !is_ours) {
    throw Error(as_typed.string() + " exists, and cuweld bind did not write it",
                "choose another file with -o");
  }
  plan.write(path, binding.text);
}

/// Returns what to tell the user.
std::string list_module(const std::string& path, const std::string& wanted_target, Plan& plan) {
  if (kind_of(path) != FileKind::fortran || has_fixed_form(path)) {
    throw Error(fmt::format("CMake would not compile {} as free-form Fortran", path),
                "choose a name that ends in .f90 with -o");
  }
  const EditedProject project(plan);
  const ChosenTarget target = choose_module_target(project, wanted_target);
  if (target.definition != nullptr && is_built_into(project.build, *target.definition, path)) {
    return fmt::format("The target {} has it already\n", target.name);
  }
  ProjectEdits edits(plan);
  edits.list_fortran_modules(target, {path});
  const std::vector<std::string> by_hand = edits.finish();
  return by_hand.empty() ? fmt::format("Listed it in the target {}\n", target.name) : by_hand[0];
}

}  // namespace

Action define_bind(CLI::App& command) {
  const auto request = std::make_shared<BindRequest>();
  const auto output = std::make_shared<std::string>();
  command.description(command.get_description() +
                      ". A pointer to numbers becomes type(c_ptr), as for device memory; write a "
                      "parameter as x[] to make it a host array");
  CLI::Option* header = command.add_option("HEADER", "A C header")->required();
  command.add_option(
      "-o", *output,
      "The file to write, or - for standard output; by default the header's name with .f90, here");
  command.add_option("-I", request->include_folders, "A folder to look for headers in")
      ->allow_extra_args(false);
  command.add_option("-D", request->defines, "A macro to define")->allow_extra_args(false);
  command.add_option("--module", request->module, "The module's name, if not the header's");
  const auto target = std::make_shared<std::string>();
  CLI::Option* add =
      command.add_flag("--add")->description("List the module in the project's CMake files");
  command.add_option("--target", *target, "The CMake target to list it in; this implies --add");
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    request->header = header->results().at(0);
    const Binding binding = bind_header(*request);
    for (const std::string& note : binding.notes) {
      print_progress(note);
    }
    const bool is_listed = !add->empty() || !target->empty();
    if (*output == "-") {
      if (is_listed) {
        throw Error("a module on standard output cannot be listed in CMake",
                    "name a file with -o, or leave out --add and --target");
      }
      print_result(binding.text);
      return 0;
    }
    const fs::path file =
        output->empty() ? request->header.filename().replace_extension(".f90") : fs::path(*output);
    const fs::path folder = logical_path(file).parent_path();
    const std::optional<fs::path> project = enclosing_project(".");
    const bool is_in_project = project && is_inside(folder, *project);
    if (is_listed && !is_in_project) {
      throw Error(
          fmt::format("{} is outside the project in {}", file.string(), find_project(".").string()),
          "choose a file inside it with -o");
    }
    Plan plan(is_listed ? find_project(".") : folder);
    const Turn turn(plan.root(), "bind", !dry_run->empty());
    const std::string path = logical_path(file).lexically_relative(plan.root()).generic_string();
    write_module_file(path, file, binding, plan);
    std::string rest = fmt::format("Next: {} -c {}\n", on_windows ? "ifx" : "gfortran",
                                   shell_quoted(file.string()));
    if (is_listed) {
      rest = list_module(path, *target, plan) +
             fmt::format("Next: put `use {}` in your Fortran, then: cuweld run\n", binding.module);
    } else if (is_in_project) {
      rest = "To have the project build it, run this again with --add\n" + rest;
    }
    turn.carry_out(plan);
    if (!*dry_run) {
      print_result(fmt::format("Wrote the module {} to {}, with {}\n{}", binding.module,
                               file.string(), counted(binding.functions, "procedure"), rest));
    }
    return 0;
  };
}

}  // namespace cuweld

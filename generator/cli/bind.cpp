#include "bind/bind.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "scaffold/turn.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld {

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
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    request->header = header->results().at(0);
    const Binding binding = bind_header(*request);
    for (const std::string& note : binding.notes) {
      print_progress(note);
    }
    if (*output == "-") {
      print_result(binding.text);
      return 0;
    }
    const fs::path file =
        output->empty() ? request->header.filename().replace_extension(".f90") : fs::path(*output);
    Plan plan(logical_path(file).parent_path());
    const Turn turn(plan.root(), "bind", !dry_run->empty());
    const std::optional<std::string>& present = plan.read(file.filename().string());
    const bool is_ours = present && (present->empty() || present->starts_with(binding_mark));
    if (fs::exists(file) && !is_ours) {
      throw Error(file.string() + " exists, and cuweld bind did not write it",
                  "choose another file with -o");
    }
    plan.write(file.filename().string(), binding.text);
    turn.carry_out(plan);
    if (*dry_run) {
      return 0;
    }
    print_result(fmt::format("Wrote the module {} to {}, with {}\nNext: gfortran -c {}\n",
                             binding.module, file.string(), counted(binding.functions, "procedure"),
                             shell_quoted(file.string())));
    return 0;
  };
}

}  // namespace cuweld

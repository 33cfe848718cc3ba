#include "bind/bind.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "scaffold/plan.hpp"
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
    if (fs::exists(file) && !(fs::is_regular_file(file) &&
                              (fs::is_empty(file) || read_file(file).starts_with(binding_mark)))) {
      throw Error(file.string() + " exists, and cuweld bind did not write it",
                  "choose another file with -o");
    }
    Plan plan{logical_path(file).parent_path()};
    plan.put(file.filename().string(), binding.text);
    if (*dry_run) {
      print_result(show(plan));
      return 0;
    }
    apply(plan, "bind");
    print_result(fmt::format("Wrote the module {} to {}, with {}\nNext: gfortran -c {}\n",
                             binding.module, file.string(), counted(binding.functions, "procedure"),
                             shell_quoted(file.string())));
    return 0;
  };
}

}  // namespace cuweld

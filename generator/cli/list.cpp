#include <fmt/format.h>

#include "cli/commands.hpp"
#include "scaffold/samples.hpp"
#include "scaffold/templates.hpp"
#include "support/terminal.hpp"

namespace cuweld {

Action define_list(CLI::App& /*command*/) {
  return [] {
    for (const Template& kind : list_kinds()) {
      print_result(fmt::format("{:<16}  kind    {}\n", kind.name, kind.description));
    }
    for (const Sample& sample : list_samples()) {
      print_result(fmt::format("{:<16}  sample  {}\n", sample.name, sample.description));
    }
    return 0;
  };
}

}  // namespace cuweld

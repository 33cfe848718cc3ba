#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "scaffold/samples.hpp"
#include "scaffold/templates.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

struct Row {
  std::string name;
  std::string sort;
  std::string description;
};

}  // namespace

Action define_list(CLI::App& /*command*/) {
  return [] {
    std::vector<Row> rows;
    for (const Template& kind : list_kinds()) {
      rows.push_back({kind.name, "kind", kind.description});
    }
    for (const Sample& sample : list_samples()) {
      rows.push_back({sample.name, "sample", sample.description});
    }
    std::size_t width = 0;
    for (const Row& row : rows) {
      width = std::max(width, row.name.size());
    }
    for (const Row& row : rows) {
      print_result(fmt::format("{:<{}}  {:<6}  {}\n", row.name, width, row.sort, row.description));
    }
    return 0;
  };
}

}  // namespace cuweld

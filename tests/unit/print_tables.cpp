// Prints a row of tab-separated fields for each library, each type, or each spelling of nvcc's
// options.

#include <fmt/format.h>

#include "cuda/libraries.hpp"
#include "cuda/options.hpp"
#include "cuda/types.hpp"

int main(int count, char** words) {
  using namespace cuweld;
  if (count == 2 && std::string_view(words[1]) == "libraries") {
    for (const Library& library : cuda_libraries()) {
      fmt::print("{}\t{}\t{}\t{}\t{}\t{}\n", library.title, library.link_name, library.cmake_target,
                 library.package, fmt::join(library.headers, " "), library.is_in_toolkit());
    }
    return 0;
  }
  if (count == 2 && std::string_view(words[1]) == "types") {
    for (const ToolkitType& type : toolkit_types()) {
      fmt::print("{}\t{}\t{}\t{}\n", type.name, type.header, type.bytes, type.stand_in);
    }
    return 0;
  }
  for (const Option& option : compiler_options()) {
    if (option.is_nvccs()) {
      fmt::print("{}\t{}\t{}\n", option.long_name, option.short_name,
                 option.value != Option::Value::none);
    }
  }
  return 0;
}

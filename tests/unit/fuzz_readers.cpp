// libFuzzer's entry: gives the same bytes to every reader of users' files. Run it with
// scripts/fuzz.

#include <cstdint>

#include "diagnose/diagnose.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace cuweld;
  const std::string text(bytes, bytes + size);
  explain(read_log(text), Project({}, {}));
  read_outline(text);
  read_fortran(text, size % 2 == 0);
  read_makefile(text, "/nowhere");
  read_shell_script(text);
  read_cmake(text);
  return 0;
}

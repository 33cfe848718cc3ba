// libFuzzer's entry: gives the same bytes to every reader of users' files. Run it with
// scripts/fuzz.

#include <cstdint>

#include "diagnose/diagnose.hpp"
#include "source/type_definitions.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace cuweld;
  const std::string text(bytes, bytes + size);
  explain(read_log(text), Project::without_files());
  read_outline(text);
  read_type_definitions(text);
  read_fortran(text, size % 2 == 0);

  const TemporaryFolder folder;
  for (const char* name :
       {"Makefile", "build.sh", "CMakeLists.txt", "a.vcxproj", "compile_commands.json"}) {
    write_file(folder.path() / name, text);
  }
  check(Project(folder.path()));
  return 0;
}

#include "support/environment.hpp"

#include <uv.h>

#include <array>
#include <cstdlib>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string put_first(const std::string& entry, const char* variable, char separator) {
  const std::string rest = environment_variable(variable);
  return rest.empty() ? entry : entry + separator + rest;
}

std::vector<fs::path> programs_on_path(std::string_view name) {
  std::vector<fs::path> programs;
  for (const std::string& folder : split(environment_variable("PATH"), path_list_separator)) {
    fs::path program = fs::path(folder) / name;
#ifdef _WIN32
    program += ".exe";
#endif
    if (program.is_absolute() && is_executable(program)) {
      programs.push_back(program);
    }
  }
  return programs;
}

fs::path this_program() {
  std::array<char, 4096> path{};
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0) {
    throw Error("cannot tell where this program is installed", "check that /proc is mounted");
  }
  return path.data();
}

}  // namespace cuweld

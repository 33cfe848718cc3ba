#include "support/environment.hpp"

#include <uv.h>

#include <array>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string environment_variable(const char* name) {
  // On Windows, std::getenv would miss what this program has set since it started.
  std::string value(256, '\0');
  std::size_t size = value.size();
  int status = uv_os_getenv(name, value.data(), &size);
  if (status == UV_ENOBUFS) {
    value.resize(size);
    status = uv_os_getenv(name, value.data(), &size);
  }
  return status == 0 ? value.substr(0, size) : "";
}

std::string put_first(const std::string& entry, const char* variable, char separator) {
  const std::string rest = environment_variable(variable);
  return rest.empty() ? entry : entry + separator + rest;
}

std::vector<fs::path> programs_on_path(std::string_view name) {
  std::vector<fs::path> programs;
  for (const std::string& folder : split(environment_variable("PATH"), path_list_separator)) {
    fs::path program = fs::path(folder) / name;
    if (!name.ends_with(program_ending)) {
      program += program_ending;
    }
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

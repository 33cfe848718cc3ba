#include "support/installation.hpp"

#include <uv.h>

#include "support/environment.hpp"
#include "support/error.hpp"

namespace cuweld {

std::string_view version() { return CUWELD_VERSION; }

std::filesystem::path data_folder(std::string_view name) {
  std::filesystem::path folder = this_program().parent_path().parent_path() / name;
  if (!std::filesystem::is_directory(folder)) {
    throw Error("this cuweld is incomplete: " + folder.string() + " is missing",
                "install it again, or move its bin folder together with the folders beside it");
  }
  return folder;
}

void use_tools_installed_alongside() {
  const std::filesystem::path folder = this_program().parent_path();
  if (std::filesystem::exists(folder / "../pyvenv.cfg") &&
      programs_on_path("cuweld") != std::vector{this_program()}) {
    uv_os_setenv("PATH", put_first(folder.string(), "PATH").c_str());
  }
}

}  // namespace cuweld

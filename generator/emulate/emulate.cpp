#include "emulate/emulate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "emulate/cccl.hpp"
#include "emulate/makefile_variables.hpp"
#include "emulate/real_toolkit.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Each of these folders has the stand-in for one host compiler, so that a compiler that is not
/// installed does not seem to be.
std::string compiler_folders(const fs::path& root) {
  std::string folders;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "compilers")) {
    if (!programs_on_path(entry.path().filename().string()).empty()) {
      folders += path_list_separator + entry.path().string();
    }
  }
  return folders;
}

}  // namespace

Error emulator_needs_wsl() {
  return {"the emulator runs in WSL, and not on Windows itself",
          "install cuweld in WSL (wsl --install gives you that), and type the command there. In "
          "Visual Studio, choose WSL as the target system and emu-wsl as the configuration"};
}

fs::path emulator_headers() { return data_folder("lib/cuweld/emulator/include"); }

fs::path emulator_root(bool sanitize) {
  if (on_windows) {
    throw emulator_needs_wsl();
  }
  return data_folder(fmt::format("lib/cuweld/{}", sanitize ? checking_toolkit : "emulator"));
}

Command emulated(std::vector<std::string> arguments, bool sanitize) {
  const fs::path root = emulator_root(sanitize);
  const std::string nvcc = (root / "bin/nvcc").string();
  Command command{std::move(arguments)};
  command.environment = {
      {"PATH", put_first((root / "bin").string() + compiler_folders(root), "PATH")},
      {"CUDACXX", nvcc},
      {"CPATH", put_first((root / "include").string(), "CPATH")},
      {"LIBRARY_PATH", put_first((root / "lib").string(), "LIBRARY_PATH")},
      {"NVCC_PREPEND_FLAGS", put_first(std::string(real_nvcc_trap), "NVCC_PREPEND_FLAGS", ' ')}};
  for (const char* const name : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT"}) {
    command.environment[name] = root.string();
  }
  // CUDA_HOME may have led to it, and the command will not see that.
  if (const std::optional<fs::path> cccl = find_cccl()) {
    command.environment[cccl_variable] = cccl->string();
    command.environment["CPATH"].insert(
        0, fmt::format("{0}{2}{1}{2}", folder_before_cccl(root).string(), cccl->string(),
                       path_list_separator));
  }
  if (fs::path(command.arguments[0]).filename() == "nvcc") {
    command.arguments[0] = nvcc;
  }
  if (is_any_of(fs::path(command.arguments[0]).filename().string(), {"make", "gmake"})) {
    const std::vector<std::string> overrides = redirect_makefile_variables(command.arguments, root);
    command.arguments.insert(command.arguments.begin() + 1, overrides.begin(), overrides.end());
  }
  return command;
}

}  // namespace cuweld

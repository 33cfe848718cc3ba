#include "driver/host_tools.hpp"

#include <fmt/format.h>

#include "emulate/cccl.hpp"
#include "emulate/emulate.hpp"
#include "emulate/real_toolkit.hpp"
#include "support/environment.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

std::string find_compiler(std::string named) {
  named = named.empty() ? environment_variable("NVCC_CCBIN") : named;
  if (!named.empty() && !fs::is_directory(named)) {
    return named;
  }
  for (const std::string_view name : {"g++", "clang++", "c++"}) {
    const std::vector<fs::path> found =
        named.empty() ? programs_on_path(name) : std::vector{fs::path(named) / name};
    for (const fs::path& compiler : found) {
      if (fs::exists(compiler) && !fs::equivalent(compiler, this_program())) {
        return compiler.string();
      }
    }
  }
  throw Error(fmt::format("the emulator needs g++ or clang++, and neither is {}",
                          named.empty() ? "on PATH" : "in " + named),
              "sudo apt install g++");
}

}  // namespace

fs::path toolkit_root() {
  // Where links cannot be installed, as in a wheel, each folder of compilers/ has a copy.
  const fs::path above = this_program().parent_path().parent_path();
  return above.filename() == "compilers" ? above.parent_path() : above;
}

bool is_checking() {
  static const bool checks = toolkit_root().filename() == checking_toolkit;
  return checks;
}

Words cccl_flags() {
  static const std::optional<fs::path> cccl = find_cccl();
  if (!cccl) {
    return {};
  }
  return {"-isystem", cccl->string()};
}

HostTools::HostTools(const Options& options)
    : options_(options), compiler_(find_compiler(options.host_compiler)) {}

void HostTools::announce(const Words& command) const {
  if (options_.verbose || options_.dry_run) {
    // CMake learns the link line from this, and looks for the text of LIBRARIES in it.
    Words shown;
    for (const std::string& word : command) {
      shown.push_back(
          word.starts_with("-L") || word.find(' ') != std::string::npos ? '"' + word + '"' : word);
    }
    print_progress(fmt::format("#$ {}", fmt::join(shown, " ")));
  }
}

std::optional<std::string> HostTools::errors_of_attempt(const Words& command) const {
  announce(command);
  const Outcome outcome = run_process({.arguments = command});
  if (!outcome.trouble.empty() || outcome.status != 0) {
    return outcome.errors;
  }
  fmt::print("{}", outcome.output);
  fmt::print(stderr, "{}", outcome.errors);
  return std::nullopt;
}

void HostTools::run(const Words& command) const {
  announce(command);
  if (options_.dry_run) {
    return;
  }
  const Outcome outcome = run_process({.arguments = command, .output = Output::inherit});
  if (!outcome.trouble.empty()) {
    throw Error(fmt::format("cannot run {}: {}", command[0], outcome.trouble),
                "install it, or name another compiler with -ccbin");
  }
  if (outcome.status != 0) {
    throw StepFailed{outcome.status};
  }
}

Words HostTools::compiler() const {
  return bare_compiler() + redirect_to_emulator(options_.compiler_flags, toolkit_root());
}

Words HostTools::preprocessor_flags() const {
  // A project may bring a CCCL of its own, by its first -I.
  return Words{"-I" + folder_before_cccl(toolkit_root()).string()} +
         redirect_to_emulator(options_.preprocessor_flags, toolkit_root()) + cccl_flags() +
         Words{"-isystem",
               (toolkit_root() / "include").string(),
               "-D__NVCC__",
               "-D__CUWELD_EMULATOR__=1",
               "-D__CUDACC_VER_MAJOR__=13",
               "-D__CUDACC_VER_MINOR__=0",
               "-D__CUDACC_VER_BUILD__=0",
               "-D__CUDA_ARCH_LIST__=800"};
}

std::string HostTools::scratch(const std::string& name) const {
  return ((options_.keep_folder.empty() ? temporary_.path() : fs::path(options_.keep_folder)) /
          name)
      .string();
}

}  // namespace cuweld::driver

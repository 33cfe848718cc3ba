#include "run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "diagnose/diagnose.hpp"
#include "diagnose/report.hpp"
#include "emulate/emulate.hpp"
#include "support/environment.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "toolchain/cmake.hpp"
#include "toolchain/toolkit.hpp"

namespace cuweld {
namespace {

using Words = std::vector<std::string>;

constexpr int build_failed = 1;

/// Why this toolkit's programs cannot run here, if so.
std::optional<Error> obstacle_to(const Toolkit& toolkit, const Driver& driver) {
  if (toolkit.refusal) {
    return toolkit.refusal;
  }
  const std::optional<Mismatch> unfit = mismatch(toolkit, driver);
  return unfit ? std::optional(unfit->error) : std::nullopt;
}

/// Windows has no emulator to fall back on.
void require_gpu_on_windows(const RunRequest& request, const Driver& driver) {
  const Error emulator = emulator_needs_wsl();
  if (request.device == "cpu") {
    throw Error(emulator);
  }
  if (driver.gpus.empty()) {
    throw Error(fmt::format("{}, and {}", driver.trouble, emulator.what()), emulator.fix());
  }
  if (request.sanitize && request.device.empty()) {
    throw Error(emulator.what(), "add --on gpu to use compute-sanitizer; or " + emulator.fix());
  }
}

/// The toolkit to build for the GPU with, or nothing for the emulator.
std::optional<Toolkit> choose_toolkit(const RunRequest& request) {
  if (on_windows) {
    require_gpu_on_windows(request, ask_driver());
  }
  if (request.device == "cpu" || (request.sanitize && request.device.empty())) {
    print_progress(fmt::format("Running on the CPU, with the emulator{}.",
                               request.sanitize ? " and its checker" : ""));
    return std::nullopt;
  }
  const Driver driver = ask_driver();
  std::optional<Error> obstacle =
      Error(driver.trouble, "run cuweld doctor, or leave out --on gpu to use the emulator");
  if (!driver.gpus.empty()) {
    Toolkit toolkit = ask_modules();
    obstacle = obstacle_to(toolkit, driver);
    if (!obstacle) {
      print_progress(fmt::format("Running on the GPU: {}.", driver.gpus[0].name));
      return toolkit;
    }
  }
  if (on_windows || request.device == "gpu") {
    throw Error(*obstacle);
  }
  print_progress(fmt::format("Running on the CPU, with the emulator: {}", obstacle->what()));
  if (!driver.gpus.empty()) {
    print_progress("  to use the GPU: " + obstacle->fix());
  }
  return std::nullopt;
}

void explain_failure(const std::string& output, const fs::path& folder) {
  if (const std::optional<Error> missing = missing_compiler_in(output)) {
    print_error(*missing);
    return;
  }
  const Log log = read_log(output);
  const Project project(folder, {"."}, most_entries_to_explain);
  print_progress("\n" + account_of(log, explain(log, project), folder));
}

/// Shows a command as the user could type it, runs it, and says whether it worked.
bool step(const RunRequest& request, const Words& words, bool in_emulator,
          const fs::path& folder = ".") {
  const char* const emulate =
      request.sanitize ? "cuweld emulate --sanitize -- " : "cuweld emulate -- ";
  print_progress(fmt::format("$ {}{}", in_emulator ? emulate : "", shell_quoted(words)));
  Command command = in_emulator ? emulated(words, request.sanitize) : Command{words};
  command.folder = folder;
  command.output = Output::progress;
  // CMake keeps to a symlink that PWD names, which is the way round a path that nvcc cannot use.
  command.environment["PWD"] = logical_path(folder).string();
  // The emu preset looks for cuweld on PATH, and must find this one.
  if (!in_emulator) {
    command.environment["PATH"] = put_first(this_program().parent_path().string(), "PATH");
  }
  const Outcome outcome = run_process(command);
  if (!outcome.trouble.empty()) {
    throw words[0] == "cmake"
        ? missing_cmake()
        : Error(fmt::format("cannot run {}: {}", words[0], outcome.trouble), "run cuweld doctor");
  }
  if (outcome.status != 0 && !refusal_in(outcome.output)) {
    explain_failure(outcome.output, folder);
  }
  return outcome.status == 0;
}

/// What NVIDIA's installer for Windows puts on PATH is only a batch file.
std::string compute_sanitizer_of(const Toolkit& toolkit) {
  const fs::path program = toolkit.root() / "compute-sanitizer/compute-sanitizer.exe";
  return is_executable(program) ? program.string() : "compute-sanitizer";
}

Command program_command(const fs::path& program, const RunRequest& request,
                        const std::optional<Toolkit>& toolkit) {
  Command command{.arguments = request.arguments, .output = Output::inherit};
  command.arguments.insert(command.arguments.begin(), program.string());
  if (request.sanitize && toolkit) {
    command.arguments.insert(command.arguments.begin(),
                             {compute_sanitizer_of(*toolkit), "--error-exitcode=1"});
  }
  print_progress("$ " + shell_quoted(command.arguments));
  return command;
}

Words nvcc_for_gpu(const Toolkit& toolkit) {
  Words words = {toolkit.nvcc, "-L" + toolkit.library_folder};
  if (!toolkit.host_compiler.empty()) {
    words.insert(words.end(), {"-ccbin", toolkit.host_compiler});
  }
  words.insert(words.end(), toolkit.nvcc_options.begin(), toolkit.nvcc_options.end());
  for (const std::string& architecture : toolkit.architectures) {
    words.push_back(fmt::format("-gencode=arch=compute_{0},code=[compute_{0},sm_{0}]",
                                architecture.substr(0, architecture.find('-'))));
  }
  return words;
}

int run_file(const RunRequest& request) {
  if (!request.target.empty()) {
    throw Error("--target chooses among a project's programs, and this is one file",
                "leave it out");
  }
  const std::optional<Toolkit> toolkit = choose_toolkit(request);
  const TemporaryFolder folder;
  const fs::path program = folder.path() / request.path.stem().concat(program_ending);
  Words words = toolkit ? nvcc_for_gpu(*toolkit) : Words{"nvcc"};
  if (toolkit && request.sanitize) {
    words.emplace_back("-lineinfo");
  }
  const fs::path source =
      request.path.string().starts_with('-') ? "." / request.path : request.path;
  words.insert(words.end(), {"-O2", "--extended-lambda", source.string(), "-o", program.string()});
  if (!step(request, words, !toolkit)) {
    return build_failed;
  }
  return wait_for_process(program_command(program, request, toolkit));
}

bool has_preset(const fs::path& project, const std::string& name) {
  if (!fs::exists(project / "CMakePresets.json")) {
    return false;
  }
  const nlohmann::json presets =
      nlohmann::json::parse(read_file(project / "CMakePresets.json"), nullptr, false, true);
  return presets.contains("configurePresets") &&
         std::ranges::any_of(presets["configurePresets"], [&](const nlohmann::json& preset) {
           return preset.contains("name") && preset["name"] == name;
         });
}

/// The one that is named, or the project's namesake, or the only one outside tests and benchmarks.
ConfiguredTarget choose_program(ConfiguredProject project, const std::string& wanted) {
  std::erase_if(project.targets, [](const ConfiguredTarget& target) {
    return !target.is_program || target.name == "cuweld_test_launcher";
  });
  Words names;
  std::vector<ConfiguredTarget> likely;
  for (const ConfiguredTarget& target : project.targets) {
    if (target.name == (wanted.empty() ? project.name : wanted)) {
      return target;
    }
    names.push_back(target.name);
    if (project.targets.size() == 1 ||
        !is_listed(target.folder.begin()->string(), "test tests bench benchmarks")) {
      likely.push_back(target);
    }
  }
  if (names.empty()) {
    throw Error("this project builds no program",
                fmt::format("run its tests instead: cmake --workflow --preset {}",
                            on_windows ? "release" : "emu"));
  }
  // A project with no folder for tests has those of its kernels beside its program.
  if (likely.size() > 1) {
    std::erase_if(likely,
                  [](const ConfiguredTarget& target) { return target.name.ends_with("_test"); });
  }
  if (wanted.empty() && likely.size() == 1) {
    return likely[0];
  }
  throw Error(wanted.empty() ? "this project has several programs"
                             : fmt::format("this project has no program called '{}'", wanted),
              fmt::format("choose one with --target: {}", fmt::join(names, ", ")));
}

int run_project(const RunRequest& request) {
  const std::optional<Toolkit> toolkit = choose_toolkit(request);
  const bool on_gpu = toolkit.has_value();
  std::string preset = on_gpu ? "release" : request.sanitize ? "emu-sanitize" : "emu";
  // `adopt` gives cuweld's preset this name where the user has one of the usual name.
  if (has_preset(request.path, "cuweld-" + preset)) {
    preset.insert(0, "cuweld-");
  }
  const std::string build_folder = "build/" + preset;
  const bool uses_preset = has_preset(request.path, preset);
  const bool in_emulator = !on_gpu && !uses_preset;
  const fs::path folder = logical_path(request.path);
  if (!fs::equivalent(folder, ".")) {
    print_progress(fmt::format("$ {} {}", change_folder, shell_quoted(request.path.string())));
  }

  Words configure = uses_preset ? Words{"cmake", "--preset", preset}
                                : Words{"cmake", "-DCMAKE_BUILD_TYPE=Release"};
  configure.insert(configure.end(), {"-S", ".", "-B", build_folder, "--log-level=WARNING"});
  const fs::path cache = folder / build_folder / "CMakeCache.txt";
  const std::string made_in =
      fs::exists(cache) ? search(read_file(cache), "CMAKE_CACHEFILE_DIR:INTERNAL=([^\\r\\n]*)")[1]
                        : "";
  if (std::error_code gone;
      !made_in.empty() && !fs::equivalent(made_in, cache.parent_path(), gone)) {
    // The project has been moved or copied.
    configure.emplace_back("--fresh");
  }
  prefer_ninja(configure, folder / build_folder);
  request_cmake_project(folder / build_folder);
  if (!step(request, configure, in_emulator, folder)) {
    return build_failed;
  }
  const ConfiguredProject project = read_cmake_project(request.path / build_folder);
  const ConfiguredTarget program = choose_program(project, request.target);
  Words build = {"cmake", "--build", build_folder, "--target", program.name};
  if (!project.configuration.empty()) {
    build.insert(build.end(), {"--config", project.configuration});
  }
  if (!step(request, build, in_emulator, folder)) {
    return build_failed;
  }
  if (!fs::equivalent(folder, ".")) {
    print_progress(on_windows ? "$ popd" : "$ cd -");
  }
  return replace_process(program_command(program.file.lexically_normal(), request, toolkit));
}

}  // namespace

int build_and_run(const RunRequest& request) {
  const std::string shown = request.path.string();
  if (!fs::exists(request.path)) {
    throw Error(fmt::format("there is no '{}'", shown),
                "name a project's folder or a .cu file, or make a project with cuweld new");
  }
  if (!fs::is_directory(request.path)) {
    if (request.path.extension() != ".cu") {
      throw Error(fmt::format("'{}' is not a .cu file", shown),
                  "name a .cu file that has main(), or the folder of a project");
    }
    return run_file(request);
  }
  if (!fs::exists(request.path / "CMakeLists.txt")) {
    throw Error(fmt::format("'{}' has no CMakeLists.txt", shown),
                fmt::format("give it a build with cuweld adopt, name one .cu file, or use a "
                            "Makefile {}through cuweld emulate -- make",
                            on_windows ? "in WSL " : ""));
  }
  return run_project(request);
}

}  // namespace cuweld

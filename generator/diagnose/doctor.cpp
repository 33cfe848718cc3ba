#include "diagnose/doctor.hpp"

#include "diagnose/advice.hpp"
#include "diagnose/catalogue.hpp"
#include "diagnose/diagnose.hpp"
#include "emulate/emulate.hpp"
#include "support/environment.hpp"
#include "support/installation.hpp"
#include "support/packages.hpp"
#include "toolchain/cmake.hpp"
#include "toolchain/toolkit.hpp"
#include "toolchain/visual_studio.hpp"

namespace cuweld {
namespace {

using namespace std::chrono_literals;

/// A program's version, or nothing if it is missing, broken or hangs.
std::optional<std::string> version_of(const std::string& program) {
  const Outcome outcome = run_process({.arguments = {program, "--version"}, .time_limit = 10s});
  const Match number = search(outcome.output, R"(\d+\.\d+(?:\.\d+)?(?=\s|$)|^\d+\.\d+\.\d+)");
  return outcome.status == 0 && number ? std::optional(number[0]) : std::nullopt;
}

class Doctor {
 public:
  explicit Doctor(const std::function<void(const std::string&, const std::string&)>& show)
      : show_(show) {}

  /// A check that throws is a result too.
  void attempt(const std::string& what, const std::function<void()>& check) {
    try {
      check();
    } catch (const Error& error) {
      note(what, "does not work");
      problem("tool-missing", error);
    } catch (const std::exception& error) {
      note(what, "does not work");
      problem("tool-missing", {error.what(), "install cuweld again"});
    }
  }

  void note(const std::string& what, const std::string& seen) {
    health_.facts.emplace_back(what, seen);
    show_(what, seen);
  }

  void look_at_tools() {
    const std::optional<std::string> cmake = look_at_tool("CMake", "cmake", Package::cmake, true);
    can_configure_ = cmake && !matches(*cmake, R"(^([0-2]\.|3\.(1?\d|2[0-4])\b))");
    if (cmake && !can_configure_) {
      problem("tool-missing", {fmt::format("CMake {} is older than 3.25", *cmake),
                               on_windows ? how_to_install(Package::cmake) : "pipx install cmake"});
    }
    const bool has_ninja = look_at_tool("Ninja", "ninja", Package::ninja, false).has_value();
    if (on_windows) {
      look_at_visual_studio();
      return;
    }
    if (!has_ninja && programs_on_path("make").empty()) {
      problem("tool-missing",
              {"neither Ninja nor Make is installed", how_to_install(Package::ninja)});
    }
    const auto chosen = [](const char* variable, const char* otherwise) {
      return environment_variable(variable).empty() ? otherwise
                                                    : split(environment_variable(variable), ' ')[0];
    };
    look_at_tool("C compiler", chosen("CC", "cc"), Package::c_compiler, true);
    if (!look_at_tool("C++ compiler", chosen("CXX", "c++"), Package::cxx_compiler, true)) {
      can_configure_ = false;
    }
    has_fortran_ =
        look_at_tool("Fortran compiler", chosen("FC", "gfortran"), Package::fortran_compiler, false)
            .has_value();
  }

  void look_at_driver() {
    driver_ = ask_driver();
    note("Driver", driver_.version > 0
                       ? fmt::format("runs CUDA {}.{} and older", driver_.version / 1000,
                                     driver_.version % 1000 / 10)
                       : "none");
    for (const Gpu& gpu : driver_.gpus) {
      note("GPU", fmt::format("{}, architecture {}", gpu.name, gpu.architecture));
    }
    if (driver_.gpus.empty()) {
      note("GPU", driver_.trouble + (on_windows ? "" : "; cuweld run will use the emulator"));
    }
    if (driver_.state == Driver::State::stub) {
      health_.findings.push_back(completed(find_cause("driver-library-missing"), {}));
    } else if (driver_.state == Driver::State::broken) {
      problem(
          "driver-insufficient",
          {driver_.trouble, "reboot if the driver was just updated; otherwise install it again"});
    }
  }

  void look_at_toolkit() {
    if (!can_configure_) {
      note("Toolkit", "not looked for, since that needs CMake and a C++ compiler");
      return;
    }
    const Toolkit toolkit = ask_modules();
    note("Toolkit", toolkit.nvcc.empty()
                        ? "none that works"
                        : fmt::format("CUDA {} ({})", toolkit.version, toolkit.nvcc));
    for (const std::string& other : toolkit.others) {
      note("Other toolkit", other + ", not used");
    }
    const bool can_build = !on_windows || look_at_integration(toolkit);
    if (toolkit.refusal) {
      const std::string cause = cause_in(std::string("error: ") + toolkit.refusal->what());
      const bool is_absent = cause == "cmake-cuda-compiler-not-found";
      // With no GPU either, the emulator is all that this machine needs.
      problem(cause, *toolkit.refusal, !is_absent || !driver_.gpus.empty() || on_windows);
      return;
    }
    note("Host compiler", toolkit.host_compiler.empty()
                              ? "nvcc's own choice"
                              : toolkit.host_compiler + ", which the toolkit accepts");
    const std::optional<Mismatch> unfit =
        driver_.gpus.empty() ? std::nullopt : mismatch(toolkit, driver_);
    if (unfit) {
      problem(
          unfit->too_old == Mismatch::Part::driver ? "driver-insufficient" : "unsupported-gpu-arch",
          unfit->error);
    }
    if (can_build) {
      try_programs("With nvcc", false, !driver_.gpus.empty() && !unfit);
    }
  }

  void look_at_emulator() {
    if (on_windows) {
      note("With the emulator", "not tried, since it runs in WSL; run cuweld doctor there");
      return;
    }
    const fs::path root = emulator_root();
    if (can_configure_) {
      try_programs("With the emulator", true, true);
    } else {
      note("With the emulator",
           "not tried, since that needs CMake and a C++ compiler; it is in " + root.string());
    }
  }

  Health take() { return std::move(health_); }

 private:
  void problem(const std::string& cause, const Error& error, bool is_error = true) {
    health_.findings.push_back(
        completed(find_cause(cause), {{}, error.what(), error.fix(), is_error}));
  }

  /// For a trial build that failed.
  void problem_in(const Outcome& outcome) {
    const std::string output = outcome.output + outcome.errors;
    const Log log = read_log(output);
    const Findings found = explain(log, Project::without_files()).findings;
    const Message* const first = log.first_error();
    const Error error(first != nullptr ? first->text : outcome.trouble,
                      found.empty() ? "reinstall the tool that this names" : found[0].fix);
    problem(cause_among(found), refusal_in(output).value_or(error));
  }

  static std::string cause_among(const Findings& found) {
    return found.empty() ? "tool-missing" : found[0].cause;
  }

  static std::string cause_in(const std::string& output) {
    return cause_among(explain(read_log(output), Project::without_files()).findings);
  }

  void look_at_visual_studio() {
    studios_ = find_visual_studios();
    if (studios_.empty()) {
      note("Visual Studio", "not installed");
    }
    for (const VisualStudio& studio : studios_) {
      note("Visual Studio",
           fmt::format("{}, with {} ({})", studio.name,
                       studio.toolset.empty() ? "no C++ compiler" : "MSVC " + studio.toolset,
                       studio.folder.string()));
    }
    std::erase_if(studios_, [](const VisualStudio& studio) { return studio.toolset.empty(); });
    if (studios_.empty() && !is_in_native_tools_prompt()) {
      can_configure_ = false;
      problem("tool-missing", {"nvcc needs Visual Studio's C++ compiler, and vswhere lists none",
                               how_to_install(Package::cxx_compiler)});
    }
  }

  /// Says whether a project can be built from this prompt.
  bool look_at_integration(const Toolkit& toolkit) {
    if (studios_.empty() || toolkit.nvcc.empty()) {
      return true;
    }
    // CMake takes the newest.
    const VisualStudio& studio = studios_[0];
    note("CUDA integration",
         studio.cuda_integrations.empty()
             ? "none in " + studio.name
             : fmt::format("{} in {}", fmt::join(studio.cuda_integrations, ", "), studio.name));
    const std::optional<Error> missing = missing_integration(studio, toolkit);
    const bool can_build = !missing || is_in_native_tools_prompt();
    if (missing) {
      problem("msvc-integration-missing", *missing, !can_build);
    }
    return can_build;
  }

  std::optional<std::string> look_at_tool(const std::string& what, const std::string& program,
                                          Package package, bool is_needed) {
    const std::vector<fs::path> found =
        contains(program, "/") ? std::vector<fs::path>{program} : programs_on_path(program);
    if (found.empty()) {
      note(what, "not installed");
      if (is_needed) {
        problem("tool-missing", {program + " is not on PATH", how_to_install(package)});
      }
      return std::nullopt;
    }
    std::optional<std::string> number = version_of(program);
    if (number) {
      note(what, fmt::format("{} ({})", *number, found[0].string()));
    } else {
      note(what, found[0].string() + " does not answer");
      problem("tool-missing", {program + " fails or hangs", how_to_repair(package)});
    }
    return number;
  }

  /// Builds a program in each host language and, if they can run, runs them.
  void try_programs(const std::string& what, bool emulated, bool can_run) {
    const TemporaryFolder build;
    // cuweld may be installed in a folder that nvcc cannot build from.
    fs::copy(data_folder("share/cuweld/trial"), build.path() / "trial");
    std::vector<std::string> configure = {
        "cmake",
        "-S",
        "trial",
        "-B",
        ".",
        "-DMODULES=" + data_folder("share/cuweld/cmake").generic_string(),
        fmt::format("-DCUWELD_EMULATE={}", emulated),
        fmt::format("-DFORTRAN={}", has_fortran_)};
    prefer_ninja(configure, build.path());
    std::vector<std::vector<std::string>> steps = {configure, {"cmake", "--build", "."}};
    if (can_run) {
      steps.push_back({"cmake", "--build", ".", "--target", "run"});
    }
    for (const std::vector<std::string>& step : steps) {
      const Outcome outcome =
          run_process({.arguments = step, .folder = build.path(), .time_limit = 90s});
      if (outcome.status != 0) {
        note(what, "a small program fails");
        problem_in(outcome);
        return;
      }
    }
    note(what, fmt::format("{} programs build{}", has_fortran_ ? "C, C++ and Fortran" : "C and C++",
                           can_run ? " and run a kernel" : "; they were not run"));
  }

  const std::function<void(const std::string&, const std::string&)>& show_;
  Health health_;
  Driver driver_;
  /// Those that have a C++ compiler.
  std::vector<VisualStudio> studios_;
  bool can_configure_ = false;
  bool has_fortran_ = false;
};

}  // namespace

Health examine_machine(const std::function<std::string()>& find_python,
                       const std::function<void(const std::string&, const std::string&)>& show) {
  Doctor doctor(show);
  doctor.attempt("Tools", [&] { doctor.look_at_tools(); });
  doctor.attempt("Python with Jinja2", [&] { doctor.note("Python with Jinja2", find_python()); });
  doctor.attempt("Driver", [&] { doctor.look_at_driver(); });
  doctor.attempt("Toolkit", [&] { doctor.look_at_toolkit(); });
  doctor.attempt("With the emulator", [&] { doctor.look_at_emulator(); });
  return doctor.take();
}

}  // namespace cuweld

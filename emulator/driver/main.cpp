// The emulator's nvcc. Started under a host compiler's name, it stands in front of that compiler.

#include <fmt/format.h>

#include "driver/compile.hpp"
#include "emulate/cccl.hpp"
#include "emulate/real_toolkit.hpp"
#include "support/environment.hpp"
#include "support/installation.hpp"
#include "support/pattern.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

// CMake and Makefiles recognise nvcc by the first line, and read its version from the last.
constexpr std::string_view banner =
    "nvcc: NVIDIA (R) Cuda compiler driver, imitated by cuweld {}\n"
    "This is an emulator, not NVIDIA's compiler: kernels run on the CPU.\n"
    "Cuda compilation tools, release 13.0, V13.0.0\n";

constexpr std::string_view help =
    "Usage: nvcc [options] FILE...\n"
    "The cuweld emulator's stand-in for nvcc. It takes nvcc's options, ignores those that tune "
    "GPU\n"
    "code, and refuses those that ask for GPU code. See docs/emulator.md.\n";

/// Where the runtime is. Like nvcc, this heeds LIBRARIES, in which the CMake modules name the
/// runtime that they have built for another processor. A real toolkit's folder there is passed
/// over.
std::string library_flag() {
  const std::string libraries = environment_variable("LIBRARIES");
  if (const Match first = search(libraries, R"re(^"-L([^"]+)")re")) {
    std::error_code ignored;
    if (fs::exists(fs::path(first[1]) / "libcuweld_runtime.a", ignored)) {
      return "-L" + first[1];
    }
  }
  return "-L" + (toolkit_root() / "lib").string();
}

/// What nvcc -v starts with. CMake learns the toolkit's layout from it.
void print_settings() {
  print_progress(fmt::format(
      "#$ _HERE_={0}/bin\n#$ TOP={0}\n#$ NVVMIR_LIBRARY_DIR={0}/nvvm/libdevice\n#$ "
      "PATH={0}/bin:{1}\n"
      "#$ INCLUDES=\"-I{0}/include\"\n#$ LIBRARIES=\"{2}\"\n#$ emulating -arch compute_80",
      toolkit_root().string(), environment_variable("PATH"), library_flag()));
  if (const Words flags = cccl_flags(); !flags.empty()) {
    print_progress(fmt::format(R"(#$ SYSTEM_INCLUDES="-isystem" "{}" "{}")",
                               folder_before_cccl(toolkit_root()).string(),
                               fmt::join(flags, R"(" ")")));
  }
}

void list_architectures(std::string_view prefix) {
  for (const int number :
       {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121}) {
    print_result(fmt::format("{}_{}\n", prefix, number));
  }
}

std::string output_name(const Options& options, const std::string& otherwise) {
  return options.output.empty() ? (fs::path(options.output_folder) / otherwise).string()
                                : options.output;
}

void compile_each(const Options& options, const HostTools& tools) {
  Words sources = options.inputs;
  std::erase_if(sources, [&](const std::string& input) {
    return language_of(input, options) == Language::none;
  });
  if (sources.size() > 1 && !options.output.empty()) {
    throw Error("-o names one file, and there are several sources to compile",
                "compile them one at a time, or leave out -o");
  }
  for (const std::string& source : sources) {
    const std::string object =
        output_name(options, fs::path(source).filename().replace_extension(".o").string());
    compile(source, options.goal == Goal::compile ? object : options.output, options, tools);
  }
}

/// The inputs, with each source replaced by its object.
Words objects_for_linking(const Options& options, const HostTools& tools) {
  Words objects;
  for (const std::string& input : options.inputs) {
    objects.push_back(input);
    if (language_of(input, options) != Language::none) {
      objects.back() =
          tools.scratch(fmt::format("{}_{}.o", fs::path(input).stem().string(), objects.size()));
      compile(input, objects.back(), options, tools);
    }
  }
  return objects;
}

int build(const Options& options) {
  const HostTools tools(options);
  if (options.goal == Goal::device_link) {
    // The host linker resolves emulated device code, so this object has nothing to hold.
    tools.run(tools.bare_compiler() +
              Words{"-x", "c", "-c", "/dev/null", "-o", output_name(options, "a_dlink.o")});
  } else if (options.goal == Goal::archive) {
    const Words objects = objects_for_linking(options, tools);
    const std::string archive = output_name(options, "a.a");
    if (!options.dry_run) {
      fs::remove(archive);
    }
    tools.run(Words{options.archiver, "qcs", archive} + objects);
  } else if (options.goal == Goal::link || options.goal == Goal::run) {
    const std::string program = output_name(options, "a.out");
    const Words inputs = objects_for_linking(options, tools) + options.linker_flags;
    tools.run(tools.compiler() + Words{"-Wl,--start-group"} +
              redirect_to_emulator(inputs, toolkit_root()) + Words{library_flag()} +
              (options.link_runtime
                   ? Words{"-lcudadevrt", "-lcudart_static", "-lrt", "-lpthread", "-ldl"}
                   : Words{}) +
              Words{"-Wl,--end-group", "-o", program});
    if (options.goal == Goal::run) {
      tools.run(Words{fs::absolute(program).string()} + options.run_arguments);
    }
  } else {
    compile_each(options, tools);
  }
  return 0;
}

int nvcc(const Words& arguments) {
  const Options options = read_options(arguments);
  if (options.goal == Goal::version) {
    print_result(fmt::format(banner, version()));
  } else if (options.goal == Goal::help) {
    print_result(help);
  } else if (options.goal == Goal::list_architectures || options.goal == Goal::list_code) {
    list_architectures(options.goal == Goal::list_code ? "sm" : "compute");
  } else {
    if (options.verbose || options.dry_run) {
      print_settings();
    }
    if (options.inputs.empty() && options.linker_flags.empty()) {
      throw Error("there is no input file", "name one, as in: nvcc kernel.cu -o program");
    }
    try {
      return build(options);
    } catch (const StepFailed& failure) {
      return failure.status;
    }
  }
  return 0;
}

/// Runs the next program of this name on PATH, with real toolkits' folders replaced by ours.
int host_compiler(const std::string& name, const Words& arguments) {
  // A launcher such as ccache, further along PATH, would otherwise find this program again.
  std::string path;
  for (const std::string& folder : split(environment_variable("PATH"), path_list_separator)) {
    std::error_code ignored;
    if (!fs::equivalent(fs::path(folder) / name, this_program(), ignored)) {
      path += (path.empty() ? "" : ":") + folder;
    }
  }
  return replace_process({.arguments = Words{name} + (is_checking() ? Words{"-g"} : Words{}) +
                                       redirect_to_emulator(arguments, toolkit_root()),
                          .environment = {{"PATH", path}}});
}

}  // namespace
}  // namespace cuweld::driver

int main(int argc, char** argv) {
  const std::string name = std::filesystem::path(argv[0]).filename().string();
  return cuweld::reporting_errors(name, 1, [&] {
    const cuweld::driver::Words arguments(argv + 1, argv + argc);
    return name.starts_with("nvcc") ? cuweld::driver::nvcc(arguments)
                                    : cuweld::driver::host_compiler(name, arguments);
  });
}

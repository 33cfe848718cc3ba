#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cuweld::driver {

using Words = std::vector<std::string>;

enum class Goal {
  link,
  compile,
  preprocess,
  dependencies,
  device_link,
  archive,
  run,
  version,
  help,
  list_architectures,
  list_code
};

/// What an nvcc command line asks for.
struct Options {
  Goal goal = Goal::link;
  Words inputs;
  std::string output;
  std::string output_folder;
  std::string language;
  std::string host_compiler;
  std::string archiver = "ar";
  std::string standard = "c++17";
  std::string optimisation;
  std::string keep_folder;

  Words preprocessor_flags;
  Words compiler_flags;
  /// Libraries and linker flags, in their order.
  Words linker_flags;
  Words run_arguments;

  /// -M, -MM, -MD or -MMD.
  std::string dependency_mode;
  std::string dependency_file;
  std::string dependency_target;
  bool phony_dependencies = false;

  bool separable = false;
  bool host_debug = false;
  bool device_debug = false;
  bool link_runtime = true;
  bool verbose = false;
  bool dry_run = false;
};

Options read_options(const Words& arguments);

}  // namespace cuweld::driver

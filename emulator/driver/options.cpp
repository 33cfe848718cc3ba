#include "driver/options.hpp"

#include <fmt/format.h>

#include "cuda/command_line.hpp"
#include "emulate/real_toolkit.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace cuweld::driver {
namespace {

std::optional<Goal> goal_for(Role role) {
  switch (role) {
    case Role::compile:
    case Role::compile_separable:
      return Goal::compile;
    case Role::preprocess:
      return Goal::preprocess;
    case Role::list_dependencies:
      return Goal::dependencies;
    case Role::device_link:
      return Goal::device_link;
    case Role::archive:
      return Goal::archive;
    case Role::link:
      return Goal::link;
    case Role::run:
      return Goal::run;
    case Role::version:
      return Goal::version;
    case Role::help:
      return Goal::help;
    case Role::list_architectures:
      return Goal::list_architectures;
    case Role::list_code:
      return Goal::list_code;
    default:
      return std::nullopt;
  }
}

void append_values(const Argument& argument, std::string_view prefix, Words& words) {
  for (const std::string& value : values_of(argument, Tool::nvcc)) {
    words.push_back(std::string(prefix) + value);
  }
}

/// As the host compiler spells an option that it shares with nvcc.
std::string in_short_form(const Argument& argument) {
  std::string flag(argument.option->short_name);
  return argument.value.empty() ? flag : flag + "=" + argument.value;
}

void refuse_what_is_not_emulated(const Argument& argument) {
  const std::string way_round =
      "leave this step out of emulated builds, or use NVIDIA's nvcc for it";
  if (argument.lacks_value) {
    throw Error(fmt::format("nothing follows {}", argument.text), "give it a value, or remove it");
  }
  if (argument.role == Role::gpu_output) {
    throw Error(argument.text + " asks for GPU code, which the emulator does not make", way_round);
  }
  if (argument.role == Role::special_output) {
    throw Error(argument.text + " is not emulated", way_round);
  }
  if (argument.role == Role::word_size && !argument.value.empty() && argument.value != "64") {
    throw Error(fmt::format("the emulator cannot build {}-bit code", argument.value),
                "remove -m" + argument.value);
  }
}

void apply(const Argument& argument, Options& options) {
  const std::string& value = argument.value;
  switch (argument.role) {
    case Role::input:
      options.inputs.push_back(value);
      break;
    case Role::output:
      options.output = value;
      break;
    case Role::output_folder:
      options.output_folder = value;
      break;
    case Role::language:
      options.language = value;
      break;
    case Role::host_compiler:
      options.host_compiler = value;
      break;
    case Role::archiver:
      options.archiver = value;
      break;
    case Role::standard:
      options.standard = value;
      break;
    case Role::optimisation:
      options.optimisation = value.empty() ? argument.text.substr(2) : value;
      if (options.optimisation.empty()) {
        options.optimisation = "1";
      }
      break;
    case Role::keep:
      if (options.keep_folder.empty()) {
        options.keep_folder = ".";
      }
      break;
    case Role::keep_folder:
      options.keep_folder = value;
      break;
    case Role::define:
    case Role::undefine:
    case Role::include_folder:
    case Role::system_include_folder:
    case Role::forced_include:
      append_values(argument, argument.option->short_name, options.preprocessor_flags);
      break;
    case Role::library:
    case Role::library_folder:
      append_values(argument, argument.option->short_name, options.linker_flags);
      break;
    case Role::to_linker:
      append_values(argument, "-Wl,", options.linker_flags);
      break;
    case Role::to_host_compiler:
      append_values(argument, "", options.compiler_flags);
      break;
    case Role::run_arguments:
      append_values(argument, "", options.run_arguments);
      break;
    case Role::for_both_compilers:
    case Role::instrumentation:
      options.compiler_flags.push_back(in_short_form(argument));
      break;
    case Role::shared:
      options.linker_flags.emplace_back("-shared");
      options.compiler_flags.emplace_back("-fPIC");
      break;
    case Role::list_dependencies:
    case Role::write_dependencies:
      options.dependency_mode = argument.option->short_name;
      break;
    case Role::dependency_file:
      options.dependency_file = value;
      break;
    case Role::dependency_target:
      options.dependency_target = value;
      break;
    case Role::phony_dependencies:
      options.phony_dependencies = true;
      break;
    case Role::compile_separable:
      options.separable = true;
      break;
    case Role::separable:
      options.separable = value == "true";
      break;
    case Role::runtime:
      options.link_runtime = value != "none";
      break;
    case Role::default_stream:
      if (value == "per-thread") {
        options.preprocessor_flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      }
      break;
    case Role::host_debug:
      options.host_debug = true;
      break;
    case Role::device_debug:
      options.device_debug = true;
      break;
    case Role::verbose:
      options.verbose = true;
      break;
    case Role::dry_run:
      options.dry_run = true;
      break;
    default:
      // The rest tune or describe code for a real GPU, so they change nothing here.
      break;
  }
}

/// The emulator also takes the host compiler's -Os and its like, as it has no other compiler.
bool is_known_to_nvcc(const Argument& argument) {
  if (argument.role == Role::input || argument.role == Role::optimisation) {
    return true;
  }
  return argument.option != nullptr && argument.option->is_nvccs() &&
         argument.role != Role::device_emulation;
}

Words with_environment_flags(const Words& arguments) {
  Words words = split_options_text(environment_variable("NVCC_PREPEND_FLAGS"));
  const Words after = split_options_text(environment_variable("NVCC_APPEND_FLAGS"));
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), after.begin(), after.end());
  std::erase(words, real_nvcc_trap);
  return words;
}

}  // namespace

Options read_options(const Words& arguments) {
  const Words words = with_options_files(with_environment_flags(arguments), Tool::nvcc,
                                         [](const std::string& file) { return read_file(file); });
  Options options;
  Words unknown;
  bool forwards_unknown = false;
  for (const Argument& argument : read_arguments(words, Tool::nvcc)) {
    if (!is_known_to_nvcc(argument)) {
      unknown.push_back(words[argument.first_word]);
      Words& flags =
          argument.role == Role::to_linker ? options.linker_flags : options.compiler_flags;
      const auto own = argument.words_in(words);
      flags.insert(flags.end(), own.begin(), own.end());
      continue;
    }
    refuse_what_is_not_emulated(argument);
    apply(argument, options);
    forwards_unknown = forwards_unknown || argument.role == Role::forward_unknown;
    // -M only lists dependencies, even beside -c.
    if (options.goal != Goal::dependencies) {
      options.goal = goal_for(argument.role).value_or(options.goal);
    }
  }
  if (!unknown.empty() && !forwards_unknown) {
    throw Error(
        fmt::format("nvcc has no option '{}'", unknown[0]),
        fmt::format("if it is meant for the host compiler, write -Xcompiler {}", unknown[0]));
  }
  return options;
}

}  // namespace cuweld::driver

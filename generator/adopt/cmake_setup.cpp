// The commands that choose CMake's behaviour, the compilers and the architectures.

#include <fmt/format.h>

#include "adopt/architectures.hpp"
#include "adopt/cmake_passes.hpp"
#include "adopt/cuda_settings.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

void remove_cuda_language(CommandEdit& command) {
  std::size_t at = command.arguments.size() - 1;
  while (command.old.value(at) != "CUDA") {
    --at;
  }
  if (command.old.name == "enable_language" && !command.old.has("C") && !command.old.has("CXX") &&
      !command.old.has("Fortran")) {
    command.remove();
  } else if (command.old.has("C") || command.old.has("CXX")) {
    command.remove_arguments(at, at + 1);
  } else {
    command.arguments[at] = "CXX";
  }
}

/// Such as /usr/bin/gcc-4.8, which was there only to suit the toolkit of its day.
bool pins_host_compiler(const CMakeCommand& command, const CMakeFacts& facts) {
  if (command.name != "set" ||
      !matches(command.value(0), R"(^(CMAKE_(C|CXX)_COMPILER|ENV\{(CC|CXX)\})$)")) {
    return false;
  }
  static const Pattern one_installation(R"((?x)
      ^ /.*/ (gcc|g\+\+|clang|clang\+\+) $
    | (^|/) (gcc|g\+\+|clang|clang\+\+) -? (mp-)? [\d.]+ $
  )");
  static const Pattern unfit_for_linux(R"((?x)
      ^ [A-Za-z]: | \.exe $ | (^|/) (cl|icc|icpc|nvcc) $ | CUDA_NVCC_EXECUTABLE
  )");
  return one_installation.is_in(command.value(1)) ||
         (unfit_for_linux.is_in(command.value(1)) && facts.on_linux(command) == OnLinux::always);
}

/// Whether a message stops the configure for want of the old SDK, or of a toolkit in one place.
bool demands_old_installation(const CMakeCommand& test, const CMakeCommand& message) {
  return message.name == "message" && message.value(0) == "FATAL_ERROR" && test.name == "if" &&
         matches(test.text, R"((?sx) \( \s* NOT \s [^()]*
             ( CUDA_?(SDK|SAMPLES) | NVSDKC | /cuda-\d | ENV\{CUDA_(PATH|HOME)\} ))");
}

void note_demanded_variable(const CMakeCommand& test, const CommandEdit& message, CMakeEdits& edits,
                            const CMakeFacts& facts) {
  const Match variable = search(test.text, R"(^\w+\s*\(\s*NOT\s+DEFINED\s+(\w+)\s*\))");
  if (variable && test.depth == 0 && message.old.name == "message" &&
      message.value(0) == "FATAL_ERROR" && edits.file().path == "CMakeLists.txt" &&
      !facts.assignments.contains(variable[1])) {
    edits.note(message, fmt::format("the project demands a value; give it once, with cmake "
                                    "--preset release -D{}=VALUE",
                                    variable[1]));
  }
}

/// Whether a message stops the configure for a compiler or a toolkit that is too new.
bool refuses_new_tools(const CMakeCommand& test, const CMakeCommand& message) {
  static const Pattern upper_bound(R"((?sx)
      ^ (?! .* \bNOT\b ) .* (?: COMPILER | GCC | CUDA ) \w* _VERSION \S* \s+ \w* GREATER
    | \bNOT\b .* (?: COMPILER | GCC | CUDA ) \w* _VERSION \S* \s+ \w* (?: LESS | (?<! GREATER_ ) EQUAL )
  )");
  return message.name == "message" && message.value(0) == "FATAL_ERROR" &&
         is_any_of(test.name, {"if", "elseif"}) && upper_bound.is_in(test.text) &&
         (contains(test.text, "CUDA") || matches(message.text, "(?i)cuda|nvcc"));
}

/// Edits a list of architectures. Gives false if nothing is left of it.
bool keep_needed_architectures(CommandEdit& command, std::size_t first, std::size_t end,
                               const CMakeFacts& facts) {
  if (contains(command.joined(first, end), "${CMAKE_CUDA_ARCHITECTURES}")) {
    return true;
  }
  if (!facts.has_special_architecture) {
    return false;
  }
  for (std::size_t i = first; i < std::min(end, command.arguments.size()); ++i) {
    std::vector<std::string> items = split(command.value(i), ';');
    if (std::erase_if(items, names_dropped_architecture) > 0) {
      command.arguments[i] = items.empty() ? "" : fmt::format("\"{}\"", fmt::join(items, ";"));
    }
  }
  return !command.joined(first, end).empty();
}

void convert_architectures(CommandEdit& command, const CMakeFacts& facts) {
  const std::optional<Assignment> assignment = assignment_in(command.old);
  const std::size_t count = command.arguments.size();
  const std::size_t at = command.index_of("CUDA_ARCHITECTURES");
  if (assignment && assignment->variable == "CMAKE_CUDA_ARCHITECTURES") {
    if (!keep_needed_architectures(command, assignment->first_value, assignment->end, facts)) {
      command.remove();
    }
  } else if (command.old.name == "set_property" && command.value(0) == "TARGET" && at < count) {
    if (!keep_needed_architectures(command, at + 1, count, facts)) {
      command.remove();
    }
  } else if (command.old.name == "set_target_properties" && at + 1 < count &&
             !keep_needed_architectures(command, at + 1, at + 2, facts)) {
    command.remove_arguments(at, at + 2);
    if (command.joined(command.index_of("PROPERTIES") + 1).empty()) {
      command.remove();
    }
  }
}

/// Empty if the command asks for none.
std::string target_asked_for_location(const CMakeCommand& command) {
  if (command.name == "get_target_property" && command.value(2) == "LOCATION") {
    return std::string(command.value(1));
  }
  if (command.name == "get_property" && command.value(1) == "TARGET" &&
      command.value(4) == "LOCATION") {
    return std::string(command.value(2));
  }
  return {};
}

void convert_policies(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  const CMakeCommand& old = command.old;
  if (asks_for_old_cmake(old)) {
    command.arguments[1] = "3.10";
  } else if (old.name == "cmake_policy" && old.value(2) == "OLD" &&
             matches(old.value(1), R"(^CMP(00[0-5]\d|006[0-5]|0146)$)")) {
    edits.note(command,
               fmt::format("the old behaviour of {} was dropped, since CMake 4 no longer has it",
                           old.value(1)));
    command.remove();
  } else if (const std::string target = target_asked_for_location(old);
             facts.own_targets.contains(target) || contains(target, "${")) {
    edits.note(command,
               "CMake no longer gives a target's LOCATION, so this is now $<TARGET_FILE:...>, "
               "which only rules, tests and install() can read");
    command.replacement = fmt::format("set({} $<TARGET_FILE:{}>)", old.value(0), target);
  } else if (old.name.starts_with("set_") &&
             matches(old.text, R"(\sCOMPILE_DEFINITIONS_[A-Z]+\s)")) {
    edits.note(command,
               "CMake no longer reads COMPILE_DEFINITIONS_<CONFIG>; put them in "
               "COMPILE_DEFINITIONS as $<$<CONFIG:...>:...>");
  }
}

/// CMake no longer has these rules of its own, so the copy would be empty.
bool copies_former_rule(const CMakeCommand& command) {
  return command.name == "set" && command.value(0) == "CMAKE_CUDA_COMPILE_OBJECT" &&
         matches(command.value(1), R"(^\$\{CMAKE_CUDA_COMPILE_\w+_COMPILATION\}$)");
}

bool names_nvcc_for_cxx(const CMakeEdits& edits) {
  return std::ranges::any_of(edits.file().cmake.commands, [](const CMakeCommand& one) {
    return one.name == "set" && one.value(0) == "CMAKE_CXX_COMPILER" &&
           matches(one.value(1), "(?i)nvcc");
  });
}

void convert_toolchain(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts) {
  const CMakeCommand& old = command.old;
  if (loads_find_cuda(old)) {
    command.remove();
    command.lines_after = definitions_of(facts.kept_variables);
  } else if (enables_cuda_language(old)) {
    remove_cuda_language(command);
  } else if (chooses_toolchain(old) || copies_former_rule(old)) {
    command.remove();
  } else if (pins_host_compiler(old, facts)) {
    edits.note(command, fmt::format("the choice of {} was dropped; to name a compiler, set CC and "
                                    "CXX in the environment",
                                    old.value(1)));
    command.remove();
  } else if (old.name == "set_source_files_properties" && old.value(0).ends_with(".cu") &&
             old.value(command.index_of("LANGUAGE") + 1) == "CXX" && names_nvcc_for_cxx(edits)) {
    command.arguments[command.index_of("LANGUAGE") + 1] = "CUDA";
  } else if (old.name == "find_package" && old.value(0) == "CUDAToolkit" && old.has("EXACT")) {
    const std::size_t exact = command.index_of("EXACT");
    command.remove_arguments(exact, exact + 1);
  }
  if (old.name == "find_package" && matches(old.value(0), "^CUDA(Toolkit)?$") && old.has("EXACT")) {
    edits.note(command, fmt::format("CUDA {} is no longer the only version that the build takes",
                                    old.value(1)));
  }
}

/// Since GCC 7, -dumpversion may give one number, where an old project takes apart three.
void ask_for_whole_version(CommandEdit& command, CMakeEdits& edits) {
  const std::size_t at = command.index_of("-dumpversion");
  if (is_any_of(command.old.name, {"execute_process", "exec_program"}) &&
      at < command.arguments.size() && !command.old.has("-dumpfullversion")) {
    command.arguments[at] = "-dumpfullversion -dumpversion";
    edits.note(command, "GCC now gives its whole version only for -dumpfullversion");
  }
}

}  // namespace

void convert_setup(CMakeEdits& edits, const CMakeFacts& facts) {
  const CMakeCommand* previous = nullptr;
  for (CommandEdit& command : edits.commands()) {
    convert_policies(command, edits, facts);
    convert_toolchain(command, edits, facts);
    convert_architectures(command, facts);
    if (facts.is_old) {
      ask_for_whole_version(command, edits);
    }
    if (previous != nullptr && refuses_new_tools(*previous, command.old)) {
      edits.note(command,
                 "this refusal of newer tools is now a warning; cuweld_enable_cuda checks that "
                 "the compiler suits the toolkit");
      command.arguments[0] = "WARNING";
    } else if (previous != nullptr && demands_old_installation(*previous, command.old)) {
      edits.note(command, "this is now a warning, since cuweld_enable_cuda finds the toolkit");
      command.arguments[0] = "WARNING";
    } else if (previous != nullptr) {
      note_demanded_variable(*previous, command, edits, facts);
    }
    previous = &command.old;
  }
}

}  // namespace cuweld

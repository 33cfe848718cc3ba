// The flags that a project's CMake files spell out. Those that only a configure can know are left
// to the modules, in detail/findcuda_flags.cmake.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/architectures.hpp"
#include "adopt/cmake_flag_words.hpp"
#include "adopt/cmake_passes.hpp"
#include "adopt/cuda_settings.hpp"
#include "cuda/command_line.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Gives true if it took -Werror out of the words.
bool remove_warnings_as_errors(std::vector<std::string>& words) {
  bool has_removed = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    if (matches(word, "^(-Xcompiler=)?--?Werror(=all-warnings)?$")) {
      words[i].clear();
      if (i > 0 && is_any_of(words[i - 1], {"-Xcompiler", "--compiler-options"})) {
        words[i - 1].clear();
      } else if (i + 1 < words.size() && matches(words[i + 1], "^[a-z][a-z,-]+$")) {
        // nvcc's own -Werror has a value.
        words[i + 1].clear();
      }
    } else {
      words[i] = pattern(",-Werror(?=,|$)|(?<![^=])-Werror,").replace(word, "");
    }
    has_removed = has_removed || words[i] != word;
  }
  return has_removed;
}

bool is_dropped_choice_of_gpus(const Argument& flag, bool is_for_nvcc, const CMakeFacts& facts) {
  if (facts.has_special_architecture) {
    return names_dropped_architecture(flag.value);
  }
  // Apple's compilers have an -arch too.
  return is_for_nvcc || contains(flag.text, "gencode") ||
         matches(flag.value, "sm_|compute_|^native$|^all(-major)?$");
}

class FlagConverter {
 public:
  FlagConverter(CommandEdit& command, CMakeEdits& edits, const CMakeFacts& facts)
      : command_(command), edits_(edits), facts_(facts), flags_(command) {}

  void run() {
    if (facts_.is_old && remove_warnings_as_errors(flags_.words)) {
      edits_.note(command_, "-Werror was dropped, since today's compilers warn of more");
    }
    for (const Argument& flag : read_arguments(flags_.words, Tool::nvcc)) {
      if (!flag.lacks_value) {
        convert(flag);
      }
    }
    if (flags_.write_back() && does_nothing()) {
      command_.remove();
    }
  }

 private:
  void convert(const Argument& flag) {
    const bool is_for_nvcc = flags_.reader_of(flag.first_word) == FlagWords::Reader::nvcc;
    if (flag.role == Role::architecture) {
      if (is_dropped_choice_of_gpus(flag, is_for_nvcc, facts_)) {
        drop(flag);
      }
    } else if (flag.role == Role::host_compiler) {
      drop(flag);
    } else if (flag.text == "-G0") {
      flags_.words[flag.first_word] = "-G";
    } else if (flag.role == Role::device_emulation || (is_for_nvcc && is_gone(flag))) {
      edits_.note(command_, flag.text + " was dropped, since nvcc no longer has it");
      drop(flag);
    } else if (flag.text == "-m32" && facts_.on_linux(command_.old) == OnLinux::always) {
      edits_.note(command_, "-m32 was dropped, since CUDA no longer builds for 32 bits");
      drop(flag);
    } else if (is_for_nvcc && contains(flag.value, "-abi=no")) {
      edits_.note(command_, "-abi=no was dropped, since ptxas no longer has it");
      std::string& value = flags_.words[flag.first_word + flag.word_count - 1];
      value = pattern(",-abi=no|-abi=no,").replace(value, "");
    } else if (makes_separable_code(flag) && command_.old.has("CMAKE_CUDA_FLAGS")) {
      // Only with this does CMake link the device code.
      add_once(command_.lines_after, "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)");
    }
  }

  static bool is_gone(const Argument& flag) {
    return flag.role == Role::removed || flag.value == "-abi=no" ||
           (flag.role == Role::word_size && flag.value == "32");
  }

  void drop(const Argument& flag) {
    std::fill_n(flags_.words.begin() + static_cast<std::ptrdiff_t>(flag.first_word),
                flag.word_count, "");
  }

  [[nodiscard]] bool does_nothing() const {
    const std::string& name = command_.old.name;
    const std::optional<Assignment> assignment = assignment_in(command_.old);
    if (!assignment) {
      const std::string left = command_.joined(name.starts_with("target_") ? 1 : 0);
      return matches(left, "^(BEFORE ?)?(PUBLIC|PRIVATE|INTERFACE)?$");
    }
    const std::string left =
        pattern(R"([\s;"])").replace(command_.joined(assignment->first_value), "");
    if (name != "set") {
      return left.empty();
    }
    // An empty set() still takes away what other commands have put in the variable.
    return left == "${" + assignment->variable + "}" ||
           (left.empty() && facts_.assignments.at(assignment->variable) == 1);
  }

  CommandEdit& command_;
  CMakeEdits& edits_;
  const CMakeFacts& facts_;
  FlagWords flags_;
};

/// An argument of add_definitions() that is no definition goes to every compiler as it is, where
/// the modules cannot see it to wrap it for nvcc or keep it away.
bool is_hidden_option(const std::string& value, const CMakeFacts& facts) {
  if (facts.compiles_with_find_cuda) {
    return value.starts_with('-') && !matches(value, R"(^-D(\w|\$\{\w+\})*(=|$))");
  }
  return matches(value, R"((^|\s)-(Werror|pedantic|std=(?!c\+\+\d\d)))");
}

void expose_options(CommandEdit& command, bool follows_targets, const CMakeFacts& facts) {
  std::vector<std::string> texts;
  std::vector<std::string> options;
  for (std::size_t i = 0; i < command.arguments.size(); ++i) {
    const std::string value = command.value(i);
    if (is_hidden_option(value, facts)) {
      texts.push_back(pattern(R"re((?<!\\)")re").replace(value, "\\\""));
      const bool is_plain = matches(value, R"(^[\w=+.,/:-]+$)");
      options.push_back(is_plain ? value : "\"SHELL:" + texts.back() + "\"");
      command.remove_arguments(i, i + 1);
    }
  }
  if (options.empty()) {
    return;
  }
  if (follows_targets) {
    // add_compile_options() would miss the targets that are made already.
    for (const char* const variable : {"CMAKE_C_FLAGS", "CMAKE_CXX_FLAGS"}) {
      command.lines_after.push_back(
          fmt::format("string(APPEND {} \" {}\")", variable, fmt::join(texts, " ")));
    }
  } else {
    command.lines_after.push_back(fmt::format("add_compile_options({})", fmt::join(options, " ")));
  }
  if (command.joined(0).empty()) {
    command.remove();
  }
}

}  // namespace

void convert_flags(CMakeEdits& edits, const CMakeFacts& facts) {
  bool has_targets = false;
  for (CommandEdit& command : edits.commands()) {
    FlagConverter(command, edits, facts).run();
    if (command.old.name == "add_definitions" && !command.replacement) {
      expose_options(command, has_targets, facts);
    }
    has_targets = has_targets || matches(command.old.name, "add_(executable|library)$");
  }
}

}  // namespace cuweld

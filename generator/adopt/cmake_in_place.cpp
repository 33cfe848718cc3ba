// Changes a CMake project in place: enables CUDA through cuweld, and replaces FindCUDA.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/cmake_edits.hpp"
#include "adopt/cmake_facts.hpp"
#include "adopt/cuda_settings.hpp"
#include "adopt/ported_build.hpp"
#include "cuda/libraries.hpp"
#include "cuda/releases.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_old_standard(const std::string& word) {
  const Argument argument = read_argument(word, Tool::nvcc);
  return argument.role == Role::standard && is_too_old_for_cccl(argument.value);
}

class FileConverter {
 public:
  FileConverter(const SourceFile& file, const CMakeFacts& facts, PortedBuild& build)
      : file_(file), facts_(facts), build_(build), edits_(file) {}

  std::string run(const std::string& name) {
    if (file_.path == "CMakeLists.txt") {
      enable_cuda(name);
    }
    for (const CMakeCommand& command : file_.cmake.commands) {
      if (command.name == "add_subdirectory" && facts_.had_find_cuda &&
          (file_.folder() / command.value(0)).lexically_normal().string().starts_with("..")) {
        note(command,
             "this folder lies outside the tree and was not converted; if it uses FindCUDA, adopt "
             "the folder that holds both");
      }
      if (command.name == "get_target_property" && command.value(2) == "LOCATION") {
        note(command, "CMake no longer gives a target's LOCATION here; use $<TARGET_FILE:...>");
      }
      if (!convert_setup(command) && !convert_flags(command) &&
          !(facts_.had_find_cuda && convert_find_cuda(command))) {
        modernise_arguments(command, 0);
      }
    }
    return file_.saved.encode(edits_.result());
  }

 private:
  void note(const CMakeCommand& command, const std::string& text) {
    build_.notes.push_back(fmt::format("{}:{}: {}", file_.path, command.line, text));
  }

  void modernise_arguments(const CMakeCommand& command, std::size_t first,
                           std::size_t end = SIZE_MAX) {
    for (std::size_t i = first; i < std::min(end, command.arguments.size()); ++i) {
      const std::string text(command.arguments[i].text);
      std::string changed = modernised(text, facts_.had_find_cuda);
      const std::string bare = text.starts_with("-l") ? text.substr(2) : text;
      const bool is_linked = i > 0 && command.name == "target_link_libraries";
      const bool is_standard = i > 0 && matches(command.value(i - 1), "^(CMAKE_)?CUDA_STANDARD$");
      if (is_linked && !cmake_target_for(bare).empty() && !facts_.own_targets.contains(bare)) {
        changed = link_item_for(bare);
      } else if (is_standard && facts_.uses_thrust && is_too_old_for_cccl("c++" + text)) {
        changed = "17";
      }
      if (changed != text) {
        edits_.replace(command.arguments[i].text, changed);
      }
    }
  }

  void enable_cuda(const std::string& name) {
    const std::vector<CMakeCommand>& commands = file_.cmake.commands;
    const std::string lines =
        fmt::format("include(cmake/cuweld/Cuweld.cmake)\ncuweld_enable_cuda({})",
                    facts_.is_optional ? "OPTIONAL" : "");
    const auto minimum = std::ranges::find(commands, "cmake_minimum_required", &CMakeCommand::name);
    const auto project = std::ranges::find(commands, "project", &CMakeCommand::name);
    const std::string missing =
        (minimum == commands.end() ? "cmake_minimum_required(VERSION 3.10)\n" : "");
    if (project == commands.end() && minimum != commands.end()) {
      edits_.add_line_after(*minimum, fmt::format("project({})\n{}", name, lines));
    } else if (project == commands.end()) {
      edits_.add_first_lines(fmt::format("{}project({})\n{}\n", missing, name, lines));
    } else {
      edits_.add_first_lines(missing);
      // Where project() stands in an if(), the lines go after the whole block.
      edits_.add_line_after(
          *std::find_if(project, commands.end() - 1,
                        [](const CMakeCommand& one) { return one.depth == 0 && one.name != "if"; }),
          lines);
    }
  }

  bool convert_setup(const CMakeCommand& command) {
    // A project's first argument is its name, which may be CUDA too.
    std::size_t cuda = command.name == "project" ? 1 : 0;
    while (cuda < command.arguments.size() && command.value(cuda) != "CUDA") {
      ++cuda;
    }
    if (command.name == "cmake_minimum_required" &&
        matches(command.value(1), R"(^(2\.|3\.\d(\.\d+)*$|3$))")) {
      // CMake 4 refuses a project that asks for less than 3.5.
      edits_.replace(command.arguments[1].text, "3.10");
    } else if (command.name == "project" && cuda < command.arguments.size()) {
      if (command.has("C") || command.has("CXX")) {
        edits_.remove_arguments(command, cuda, cuda + 1);
      } else {
        edits_.replace(command.arguments[cuda].text, "CXX");
      }
    } else if (command.name == "add_definitions" &&
               matches(command.text, R"([\s("]-(Werror|pedantic|std=))")) {
      // The modules can wrap options for nvcc, and cannot see these.
      edits_.replace(command.text.substr(0, command.name.size()), "add_compile_options");
    } else if (chooses_toolchain(command)) {
      edits_.remove(command);
    } else if (command.name == "cmake_policy" && command.value(2) == "OLD" &&
               matches(command.value(1), R"(^CMP(00[0-5]\d|006[0-5]|0146)$)")) {
      note(command,
           fmt::format("the old behaviour of {} was dropped, since CMake 4 no longer has it",
                       command.value(1)));
      edits_.remove(command);
    } else {
      return command.name.starts_with("set_") && remove_architectures(command);
    }
    return true;
  }

  bool remove_architectures(const CMakeCommand& command) {
    const auto at = static_cast<std::size_t>(
        std::ranges::find(command.arguments, "CUDA_ARCHITECTURES", &CMakeArgument::value) -
        command.arguments.begin());
    if (at + 1 >= command.arguments.size() || at == 0 ||
        !matches(command.value(at + 1), R"(^(\d|native))")) {
      return false;
    }
    const bool sets_nothing_else =
        command.name == "set_property" ||
        (command.value(at - 1) == "PROPERTIES" && at + 2 == command.arguments.size());
    if (sets_nothing_else) {
      edits_.remove(command);
    } else {
      edits_.remove_arguments(command, at, at + 2);
    }
    return true;
  }

  static std::vector<std::string> words_of(const CMakeCommand& command, std::size_t first) {
    std::vector<std::string> words;
    for (std::size_t i = first; i < command.arguments.size() &&
                                !is_any_of(command.arguments[i].text, {"CACHE", "PARENT_SCOPE"});
         ++i) {
      for (const Match& word : pattern(R"((?:\\"[^"]*\\"|[^\s;])+)").find_all(command.value(i))) {
        words.push_back(word[0]);
      }
    }
    return words;
  }

  [[nodiscard]] std::string appending(const std::string& variable,
                                      std::vector<std::string> flags) const {
    for (std::string& flag : flags) {
      flag = facts_.uses_thrust && is_old_standard(flag) ? "-std=c++17"
                                                         : modernised(flag, facts_.had_find_cuda);
    }
    const std::string joined = fmt::format("{}", fmt::join(flags, " "));
    // A variable may hold a list, which must not bring its semicolons.
    return contains(joined, "${")
               ? fmt::format("string(JOIN \" \" {0} ${{{0}}} {1})", variable, joined)
               : fmt::format("string(APPEND {} \" {}\")", variable, joined);
  }

  /// FindCUDA passed these on by itself.
  void propagate_host_flags(const CMakeCommand& command, const std::vector<std::string>& words) {
    std::vector<std::string> needed;
    for (const std::string& word : words) {
      const Argument argument = read_argument(word, Tool::cxx);
      const bool is_for_preprocessor =
          !argument.lacks_value &&
          (argument.role == Role::define || argument.role == Role::include_folder);
      const bool is_new_standard = argument.role == Role::standard &&
                                   standard_named(argument.value) && !argument.is_host_only() &&
                                   !is_old_standard(word);
      if (is_for_preprocessor || is_new_standard) {
        needed.push_back(word);
      } else if (argument.role == Role::openmp || argument.role == Role::instruction_set ||
                 word.starts_with("${OpenMP_")) {
        needed.push_back("-Xcompiler=" + word);
      }
    }
    if (!needed.empty()) {
      edits_.add_line_after(command, appending("CMAKE_CUDA_FLAGS", needed));
    }
  }

  bool convert_flags(const CMakeCommand& command) {
    const std::size_t at = command.name == "set" ? 0 : 1;
    const bool assigns = command.name == "set" || (is_any_of(command.name, {"list", "string"}) &&
                                                   command.value(0) == "APPEND");
    const std::vector<std::string> words = words_of(command, at + 1);
    if (const Match variable =
            search(command.value(at), R"(^(CUDA_NVCC|CMAKE_CUDA)_FLAGS(_[A-Z]+)?$)");
        assigns && variable) {
      const KeptFlags kept = kept_flags(words);
      if (variable[1] == "CMAKE_CUDA" && !kept.has_dropped_any &&
          std::ranges::none_of(words, is_old_standard)) {
        return false;
      }
      if (kept.words.empty()) {
        edits_.remove(command);
      } else {
        edits_.rewrite(command, appending("CMAKE_CUDA_FLAGS" + variable[2], kept.words));
      }
      if (kept.is_separable) {
        edits_.add_line_after(command, "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)");
      }
    } else if (assigns && command.value(at) == "CMAKE_CXX_FLAGS" && facts_.had_find_cuda &&
               facts_.propagates_host_flags) {
      propagate_host_flags(command, words);
      return false;
    } else if ((assigns || command.name == "target_compile_options") &&
               matches(command.text, architecture_flag)) {
      edits_.replace(command.text, pattern(architecture_flag).replace(command.text, ""));
    } else {
      return false;
    }
    return true;
  }

  static std::string target_options(const CMakeCommand& command, const std::string& configuration,
                                    const std::vector<std::string>& flags) {
    std::string test = "$<COMPILE_LANGUAGE:CUDA>";
    if (!configuration.empty()) {
      test = fmt::format("$<AND:$<CONFIG:{}>,{}>", configuration, test);
    }
    return fmt::format("target_compile_options({} PRIVATE \"$<{}:SHELL:{}>\")",
                       command.arguments[0].text, test, fmt::join(flags, " "));
  }

  void convert_target(const CMakeCommand& command) {
    const auto options = static_cast<std::size_t>(
        std::ranges::find(command.arguments, "OPTIONS", &CMakeArgument::value) -
        command.arguments.begin());
    const bool is_target = command.name != "cuda_compile";
    edits_.replace(
        command.text.substr(0, command.name.size()),
        is_target ? std::string(command.text.substr(5, command.name.size() - 5)) : "set");
    modernise_arguments(command, 0, options);
    const KeptFlags flags = kept_flags(words_of(command, options + 1));
    const bool is_separable = facts_.is_separable || flags.is_separable;
    if (options < command.arguments.size()) {
      edits_.remove_arguments(command, options, command.arguments.size());
    }
    // FindCUDA took the type anywhere, and add_library wants it after the name.
    for (std::size_t i = 2; i < options; ++i) {
      if (is_any_of(command.arguments[i].text,
                    {"STATIC", "SHARED", "MODULE", "EXCLUDE_FROM_ALL", "WIN32"}) &&
          !is_any_of(command.value(1), {"STATIC", "SHARED", "MODULE"})) {
        edits_.remove_arguments(command, i, i + 1);
        edits_.insert_after(command.arguments[0].text, " " + std::string(command.value(i)));
      }
    }
    for (const auto& [configuration, own] : by_configuration(flags.words)) {
      if (is_target) {
        edits_.add_line_after(command, target_options(command, configuration, own));
      } else {
        const std::string suffix = configuration.empty() ? "" : "_" + configuration;
        edits_.add_line_after(command, appending("CMAKE_CUDA_FLAGS" + suffix, own));
      }
    }
    if (is_target) {
      edits_.add_line_after(command, fmt::format("cuweld_use_cuda({}{})", command.arguments[0].text,
                                                 is_separable ? " SEPARABLE" : ""));
    }
  }

  bool convert_find_cuda(const CMakeCommand& command) {
    const Match library = search(command.name, "^cuda_add_(cublas|cufft)_to_target$");
    if (command.arguments.empty() && command.name != "cuda_build_clean_target") {
      return false;
    }
    if (is_any_of(command.name, {"cuda_add_executable", "cuda_add_library", "cuda_compile"})) {
      convert_target(command);
    } else if (library) {
      edits_.replace(command.text, fmt::format("cuweld_use_cuda({} LIBRARIES {})",
                                               command.arguments[0].text, library[1]));
    } else if (command.name == "cuda_include_directories") {
      edits_.replace(command.text.substr(0, 5), "");
      return false;
    } else if (is_any_of(command.name,
                         {"cuda_select_nvcc_arch_flags", "cuda_build_clean_target"})) {
      edits_.remove(command);
    } else if (command.name == "set" && command.value(0) == "CUDA_SEPARABLE_COMPILATION") {
      edits_.insert_before(command.arguments[0].value, "CMAKE_");
    } else if (contains(command.text, "CUDA_SOURCE_PROPERTY_FORMAT")) {
      edits_.replace(command.text, pattern(R"(CUDA_SOURCE_PROPERTY_FORMAT\s+"?OBJ"?)")
                                       .replace(command.text, "LANGUAGE CUDA"));
    } else {
      if (matches(command.name, "^cuda_(compile_|wrap_srcs|link_separable|compute_separable)") ||
          contains(command.text, "CUDA_SDK_ROOT_DIR")) {
        note(command, "this part of FindCUDA has no mechanical replacement, and was left as it is");
      }
      return false;
    }
    return true;
  }

  const SourceFile& file_;
  const CMakeFacts& facts_;
  PortedBuild& build_;
  CMakeEdits edits_;
};

}  // namespace

PortedBuild convert_cmake(const SourceTree& tree, const std::string& name) {
  const CMakeFacts facts = read_cmake_facts(tree);
  PortedBuild build{facts.had_find_cuda ? "the FindCUDA project" : "the CMake project"};
  if (facts.has_cuweld) {
    return build;
  }
  for (const SourceFile& file : tree.files()) {
    if (facts.separate_projects.contains(&file)) {
      build.notes.push_back(
          file.path +
          " was left as it is: it is a project of its own; run cuweld adopt on its folder");
    } else if (is_own_cmake_file(file) && !file.cmake.broken_line &&
               is_inside(fs::canonical(tree.root() / file.path), fs::canonical(tree.root()))) {
      build.files[file.path] = FileConverter(file, facts, build).run(name);
    } else if (is_own_cmake_file(file) && contains(to_lower(file.text()), "cuda")) {
      build.notes.push_back(file.path +
                            " was left as it is: it lies outside the tree, or is not valid CMake");
    }
  }
  return build;
}

}  // namespace cuweld

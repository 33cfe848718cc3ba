// Changes a CMake project in place: enables CUDA through cuweld, and replaces FindCUDA.

#include <fmt/format.h>

#include <algorithm>

#include "adopt/cmake_edits.hpp"
#include "adopt/command_line.hpp"
#include "adopt/cuda_settings.hpp"
#include "source/build_scripts.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct Facts {
  bool had_find_cuda = false;
  bool is_optional = false;
  bool is_separable = false;
  bool propagates_host_flags = true;
  bool uses_thrust = false;
};

class FileConverter {
 public:
  FileConverter(const SourceFile& file, const Facts& facts, Build& build)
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
      if (const Match bare =
              search(text, "^(?:-l)?(cudart|cublas|cufft|curand|cusparse|cusolver|nvrtc|cuda)$");
          bare && i > 0 && command.name == "target_link_libraries" && !is_own_target(bare[1])) {
        changed = "CUDA::" + (bare[1] == "cuda"     ? "cuda_driver"
                              : bare[1] == "cudart" ? "cudart_static"
                                                    : bare[1]);
      } else if (i > 0 && facts_.uses_thrust &&
                 matches(command.value(i - 1), "^(CMAKE_)?CUDA_STANDARD$") &&
                 is_listed(text, "11 14")) {
        changed = "17";
      }
      if (changed != text) {
        edits_.replace(command.arguments[i].text, changed);
      }
    }
  }

  [[nodiscard]] bool is_own_target(const std::string& name) const {
    return matches(file_.text(), R"((?i)add_library\s*\(\s*)" + name + R"(\s)");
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
    const auto cuda = static_cast<std::size_t>(
        std::ranges::find(command.arguments.begin() +
                              (command.name == "project" && !command.arguments.empty() ? 1 : 0),
                          command.arguments.end(), "CUDA", &CMakeArgument::value) -
        command.arguments.begin());
    if (command.name == "cmake_minimum_required" &&
        matches(command.value(1), R"(^(2\.|3\.\d(\.\d+)*$|3$))")) {
      // CMake 4 refuses a project that asks for less than 3.5.
      edits_.replace(command.arguments[1].text, "3.10");
    } else if (command.name == "project" && cuda < command.arguments.size()) {
      command.has("C") || command.has("CXX") ? edits_.remove_arguments(command, cuda, cuda + 1)
                                             : edits_.replace(command.arguments[cuda].text, "CXX");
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
    command.name == "set_property" ||
            (command.value(at - 1) == "PROPERTIES" && at + 2 == command.arguments.size())
        ? edits_.remove(command)
        : edits_.remove_arguments(command, at, at + 2);
    return true;
  }

  static std::vector<std::string> words_of(const CMakeCommand& command, std::size_t first) {
    std::vector<std::string> words;
    for (std::size_t i = first; i < command.arguments.size() &&
                                !is_listed(command.arguments[i].text, "CACHE PARENT_SCOPE");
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
      flag = facts_.uses_thrust && matches(flag, R"(^--?std=c\+\+(0x|11|14)$)")
                 ? "-std=c++17"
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
      if (matches(word, R"(^-[DI].|^-std=c\+\+(17|20))")) {
        needed.push_back(word);
      } else if (matches(word, R"(^-fopenmp|^-m(arch|avx|sse|fma)|^\$\{OpenMP_\w+_FLAGS)")) {
        needed.push_back("-Xcompiler=" + word);
      }
    }
    if (!needed.empty()) {
      edits_.add_line_after(command, appending("CMAKE_CUDA_FLAGS", needed));
    }
  }

  bool convert_flags(const CMakeCommand& command) {
    const std::size_t at = command.name == "set" ? 0 : 1;
    const bool assigns = command.name == "set" ||
                         (is_listed(command.name, "list string") && command.value(0) == "APPEND");
    const std::vector<std::string> words = words_of(command, at + 1);
    bool is_separable = false;
    if (const Match variable =
            search(command.value(at), R"(^(CUDA_NVCC|CMAKE_CUDA)_FLAGS(_[A-Z]+)?$)");
        assigns && variable) {
      const std::vector<std::string> kept = kept_flags(words, is_separable);
      if (variable[1] == "CMAKE_CUDA" &&
          !matches(command.text, R"(arch|gencode|ccbin|deviceemu|rdc=|c\+\+1[14])")) {
        return false;
      }
      kept.empty() ? edits_.remove(command)
                   : edits_.rewrite(command, appending("CMAKE_CUDA_FLAGS" + variable[2], kept));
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
    if (is_separable) {
      edits_.add_line_after(command, "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)");
    }
    return true;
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
    bool is_separable = facts_.is_separable;
    const std::vector<std::string> flags = kept_flags(words_of(command, options + 1), is_separable);
    if (options < command.arguments.size()) {
      edits_.remove_arguments(command, options, command.arguments.size());
    }
    // FindCUDA took the type anywhere, and add_library wants it after the name.
    for (std::size_t i = 2; i < options; ++i) {
      if (is_listed(command.arguments[i].text, "STATIC SHARED MODULE EXCLUDE_FROM_ALL WIN32") &&
          !is_listed(command.value(1), "STATIC SHARED MODULE")) {
        edits_.remove_arguments(command, i, i + 1);
        edits_.insert_after(command.arguments[0].text, " " + std::string(command.value(i)));
      }
    }
    for (const auto& [configuration, own] : by_configuration(flags)) {
      edits_.add_line_after(
          command,
          is_target
              ? fmt::format("target_compile_options({} PRIVATE \"$<{}:SHELL:{}>\")",
                            command.arguments[0].text,
                            configuration.empty()
                                ? "$<COMPILE_LANGUAGE:CUDA>"
                                : "$<AND:$<CONFIG:" + configuration + ">,$<COMPILE_LANGUAGE:CUDA>>",
                            fmt::join(own, " "))
              : appending("CMAKE_CUDA_FLAGS" + (configuration.empty() ? "" : "_" + configuration),
                          own));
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
    if (is_listed(command.name, "cuda_add_executable cuda_add_library cuda_compile")) {
      convert_target(command);
    } else if (library) {
      edits_.replace(command.text, fmt::format("cuweld_use_cuda({} LIBRARIES {})",
                                               command.arguments[0].text, library[1]));
    } else if (command.name == "cuda_include_directories") {
      edits_.replace(command.text.substr(0, 5), "");
      return false;
    } else if (is_listed(command.name, "cuda_select_nvcc_arch_flags cuda_build_clean_target")) {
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
  const Facts& facts_;
  Build& build_;
  CMakeEdits edits_;
};

bool is_converted(const SourceFile& file) {
  return file.kind == FileKind::cmake &&
         !matches(file.path, R"((?i)(^|/)FindCUDA[./]|Config\.cmake$|cmake_install\.cmake$)");
}

/// A project in a subfolder that nothing adds, such as an example that is built by itself.
bool stands_alone(const SourceTree& tree, const SourceFile& file) {
  const std::string added = R"((?i)(add_subdirectory|subdirs)\s*\([^)]*(\$\{(?!\w*_DIR)|\Q)" +
                            file.folder().filename().string() + R"(\E))";
  return file.path.ends_with("/CMakeLists.txt") &&
         matches(file.text(), R"((?im)^\s*project\s*\()") &&
         std::ranges::none_of(tree.files(), [&](const SourceFile& other) {
           return other.kind == FileKind::cmake && matches(other.text(), added);
         });
}

Facts read_facts(const SourceTree& tree) {
  Facts facts;
  bool is_required = false;
  for (const SourceFile& file : tree.files()) {
    facts.uses_thrust =
        facts.uses_thrust ||
        (file.is_code() && matches(file.text(), R"(#\s*include\s*[<"](thrust|cub)/)"));
    if (is_converted(file) && file.cmake.broken_line && file.path.ends_with("CMakeLists.txt")) {
      throw Error(fmt::format("{}:{}: this is not a complete CMake command", file.path,
                              *file.cmake.broken_line),
                  "correct that line, or restore the file from version control");
    }
    for (const CMakeCommand& command : file.cmake.commands) {
      const bool finds = (command.name == "find_package" && command.value(0) == "CUDA") ||
                         (command.name == "include" && command.value(0) == "FindCUDA");
      const bool enables =
          is_listed(command.name, "project enable_language") && command.has("CUDA");
      facts.had_find_cuda = facts.had_find_cuda || finds;
      is_required = is_required || (command.depth == 0 && file.path == "CMakeLists.txt" &&
                                    (enables || (finds && command.has("REQUIRED")) ||
                                     command.name.starts_with("cuda_add_")));
      facts.is_optional = facts.is_optional || ((finds || enables) && command.depth > 0) ||
                          (command.name == "if" && command.has("CUDA_FOUND"));
      facts.is_separable =
          facts.is_separable || (command.value(0) == "CUDA_SEPARABLE_COMPILATION" &&
                                 is_listed(to_upper(command.value(1)), "ON TRUE 1"));
      facts.propagates_host_flags =
          facts.propagates_host_flags && !(command.value(0) == "CUDA_PROPAGATE_HOST_FLAGS" &&
                                           is_listed(to_upper(command.value(1)), "OFF FALSE 0"));
    }
  }
  facts.is_optional = facts.is_optional && !is_required;
  return facts;
}

}  // namespace

Build convert_cmake(const SourceTree& tree, const std::string& name) {
  const Facts facts = read_facts(tree);
  Build build{facts.had_find_cuda ? "the FindCUDA project" : "the CMake project"};
  if (contains(tree.at("CMakeLists.txt")->text(), "cuweld_enable_cuda")) {
    return build;
  }
  for (const SourceFile& file : tree.files()) {
    if (stands_alone(tree, file)) {
      build.notes.push_back(
          file.path +
          " was left as it is: it is a project of its own; run cuweld adopt on its folder");
    } else if (is_converted(file) && !file.cmake.broken_line &&
               is_inside(fs::canonical(tree.root() / file.path), fs::canonical(tree.root()))) {
      build.files[file.path] = FileConverter(file, facts, build).run(name);
    } else if (is_converted(file) && contains(to_lower(file.text()), "cuda")) {
      build.notes.push_back(file.path +
                            " was left as it is: it lies outside the tree, or is not valid CMake");
    }
  }
  return build;
}

}  // namespace cuweld

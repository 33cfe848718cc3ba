// What becomes of each command of FindCUDA.

#include <fmt/format.h>

#include <set>

#include "adopt/cmake_passes.hpp"
#include "adopt/cuda_settings.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// FindCUDA took these anywhere, and CMake wants them after the name.
void move_keywords_forward(CommandEdit& command) {
  bool is_in_front = true;
  std::string moved;
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    if (!is_any_of(command.arguments[i],
                   {"STATIC", "SHARED", "MODULE", "EXCLUDE_FROM_ALL", "WIN32", "MACOSX_BUNDLE"})) {
      is_in_front = false;
    } else if (!is_in_front) {
      moved += " " + command.arguments[i];
      command.remove_arguments(i, i + 1);
    }
  }
  command.arguments[0] += moved;
}

void remove_repeated_sources(CommandEdit& command) {
  std::set<std::string> seen;
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    if (!seen.insert(fs::path(command.value(i)).lexically_normal().generic_string()).second) {
      command.remove_arguments(i, i + 1);
    }
  }
}

void convert_target_maker(CommandEdit& command) {
  const std::string target = command.arguments[0];
  command.rename(command.old.name.substr(std::string_view("cuda_").size()));
  move_keywords_forward(command);
  const std::size_t options_at = command.index_of("OPTIONS");
  const std::string options = command.joined(options_at + 1);
  command.remove_arguments(options_at, SIZE_MAX);
  remove_repeated_sources(command);
  command.lines_after.push_back(fmt::format("cuweld_use_cuda({})", target));
  command.lines_after.push_back(fmt::format("cuweld_use_findcuda_flags({}{}{})", target,
                                            options.empty() ? "" : " OPTIONS ", options));
}

void convert_compilation(CommandEdit& command) {
  std::vector<std::string>& arguments = command.arguments;
  if (command.old.name != "cuda_wrap_srcs") {
    const std::string format = to_upper(search(command.old.name, "^cuda_compile_(.+)").view(1));
    arguments[0] += " " + (format.empty() ? "OBJ" : format);
  } else if (arguments.size() > 2) {
    std::swap(arguments[0], arguments[2]);
    arguments[2].insert(0, "TARGET ");
  }
  command.name = "cuweld_compile_sources";
  const std::size_t options_at = command.index_of("OPTIONS");
  if (command.joined(options_at + 1).empty()) {
    command.remove_arguments(options_at, SIZE_MAX);
  }
}

void convert_source_format(CommandEdit& command, CMakeEdits& edits) {
  const std::size_t at = command.index_of("CUDA_SOURCE_PROPERTY_FORMAT");
  if (command.value(at + 1) == "OBJ") {
    command.arguments[at] = "LANGUAGE";
    command.arguments[at + 1] = "CUDA";
  } else {
    edits.note(command,
               "a source can no longer have a format of its own; compile it with "
               "cuweld_compile_sources, and list what that gives");
  }
}

/// For a cuda_select_nvcc_arch_flags whose result may hold an architecture that the code needs.
void list_named_architectures(CommandEdit& command) {
  const std::string result = command.value(0);
  const std::string named = replace_all(command.joined(1), "\"", "");
  command.replacement =
      fmt::format(R"re(string(REGEX MATCHALL "[0-9]+[.][0-9][af]?" {} "{}"))re", result, named);
  command.lines_after = {
      fmt::format(R"re(list(TRANSFORM {} REPLACE "(.+)[.](.+)" "-arch=sm_\\1\\2"))re", result)};
}

/// The modules choose the architectures and link the device code.
bool is_done_by_modules(const CMakeCommand& command) {
  return is_any_of(command.name, {"cuda_select_nvcc_arch_flags", "cuda_build_clean_target",
                                  "cuda_compute_separable_compilation_object_file_name",
                                  "cuda_link_separable_compilation_objects"}) ||
         (command.name == "include" && contains(command.value(0), "select_compute_arch"));
}

void convert_command(CommandEdit& command, CMakeEdits& edits) {
  const std::string& name = command.old.name;
  const std::string first = command.arguments[0];
  if (is_any_of(name, {"cuda_add_executable", "cuda_add_library"})) {
    convert_target_maker(command);
  } else if (compiles_with_find_cuda(command.old)) {
    convert_compilation(command);
  } else if (const Match library = search(name, "^cuda_add_(cublas|cufft)_to_target$")) {
    command.replacement = fmt::format("cuweld_use_cuda({} LIBRARIES {})", first, library[1]);
  } else if (name == "cuda_include_directories") {
    command.rename("list");
    command.arguments[0].insert(0, "APPEND CUDA_NVCC_INCLUDE_DIRS ");
  } else if (name == "cuda_detect_installed_gpus") {
    command.replacement = fmt::format("set({} ${{CMAKE_CUDA_ARCHITECTURES}})", first);
  } else if (name == "find_cuda_helper_libs") {
    command.replacement = fmt::format(
        "find_library(CUDA_{0}_LIBRARY {0} HINTS ${{CUDAToolkit_LIBRARY_DIR}})", command.value(0));
  } else if (matches(name, "^(cuda_)?find_library_local_first$")) {
    command.replacement =
        fmt::format("find_library({} NAMES {} HINTS ${{CUDAToolkit_LIBRARY_DIR}})", first,
                    command.joined(1, 2));
  } else if (name.starts_with("set_") && command.old.has("CUDA_SOURCE_PROPERTY_FORMAT")) {
    convert_source_format(command, edits);
  } else if (name == "add_subdirectory" && (edits.file().folder() / command.value(0))
                                               .lexically_normal()
                                               .string()
                                               .starts_with("..")) {
    edits.note(command,
               "this folder lies outside the tree and was not converted; if it uses FindCUDA, "
               "adopt the folder that holds both");
  }
}

}  // namespace

void convert_find_cuda_commands(CMakeEdits& edits, const CMakeFacts& facts) {
  for (CommandEdit& command : edits.commands()) {
    if (command.replacement || facts.own_commands.contains(command.old.name)) {
      continue;
    }
    if (command.old.name == "cuda_select_nvcc_arch_flags" && facts.has_special_architecture) {
      list_named_architectures(command);
    } else if (command.old.name == "cuda_add_cuda_include_once") {
      command.replacement = "include_directories(${CUDAToolkit_INCLUDE_DIRS})";
    } else if (is_done_by_modules(command.old)) {
      command.remove();
    } else if ((facts.had_find_cuda() || command.old.name == "cuda_detect_installed_gpus") &&
               !command.arguments.empty()) {
      convert_command(command, edits);
    }
  }
}

}  // namespace cuweld

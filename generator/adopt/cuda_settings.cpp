#include "adopt/cuda_settings.hpp"

#include <array>

#include "build/cmake/packages.hpp"
#include "cuda/command_line.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct Renaming {
  std::string_view old;
  std::string_view current;
};

constexpr std::array find_cuda_variables = std::to_array<Renaming>({
    {R"(\bCUDA_(?:INCLUDE_DIRS?|TOOLKIT_INCLUDE)\b)", "CUDAToolkit_INCLUDE_DIRS"},
    {R"(\$\{CUDA_TOOLKIT_(?:ROOT|TARGET)_DIR\})", "${CUDAToolkit_BIN_DIR}/.."},
    {R"(\bCUDA(?=_VERSION(?:_MAJOR|_MINOR)?\b))", "CUDAToolkit"},
    {R"(\bCUDA_VERSION_STRING\b)", "CUDAToolkit_VERSION"},
    {R"(\bCUDA_NVCC_EXECUTABLE\b)", "CMAKE_CUDA_COMPILER"},
    {R"(\bCUDA_FOUND\b)", "CUWELD_HAVE_CUDA"},
});

std::string without_find_cuda(const std::string& original) {
  std::string text = original;
  for (const Match& variable : pattern(R"(\$\{(CUDA_\w+)\})").find_all(original)) {
    const Library* const library = library_in_variable(variable.view(1));
    // A library that is installed apart from the toolkit is found by the project itself.
    if (library != nullptr && library->source != Library::Source::separate) {
      text = replace_all(text, variable.view(0), link_item_for(library->link_name));
    }
  }
  for (const Renaming& renaming : find_cuda_variables) {
    text = pattern(renaming.old).replace(text, renaming.current);
  }
  return text;
}

}  // namespace

std::string link_item_for(std::string_view link_name) {
  // The modules link the runtime statically, and one program must not have it in both forms.
  const std::string target = cmake_target_for(link_name == "cudart" ? "cudart_static" : link_name);
  return target.empty() ? std::string(link_name) : "CUDA::" + target;
}

std::string modernised(std::string text, bool had_find_cuda) {
  if (had_find_cuda && !text.starts_with("-D")) {
    text = without_find_cuda(text);
  }
  const Match path = search(
      text, R"re(^"?([^"]*?)(?:/(include)|/lib(?:64)?(?:/lib([\w-]+)\.(?:a|so[.\d]*))?)/?"?$)re");
  if (!path || !is_in_toolkit(path.view(1))) {
    return text;
  }
  if (!path[2].empty()) {
    return "${CUDAToolkit_INCLUDE_DIRS}";
  }
  if (path[3].empty()) {
    return "${CUDAToolkit_LIBRARY_DIR}";
  }
  const std::string target = cmake_target_for(path.view(3));
  return target.empty() ? text : "CUDA::" + target;
}

KeptFlags kept_flags(const std::vector<std::string>& words) {
  static const Pattern leftover(
      R"(^(arch=\w+,code=.*|\$\{(CUDA_NVCC_FLAGS|CMAKE_CUDA_FLAGS)\w*\})$)");
  KeptFlags kept;
  for (const Argument& argument : read_arguments(words, Tool::nvcc)) {
    const bool is_separable = argument.role == Role::separable && argument.value == "true";
    const bool is_dropped = is_separable || argument.role == Role::architecture ||
                            argument.role == Role::host_compiler ||
                            argument.role == Role::device_emulation ||
                            (argument.role == Role::word_size && argument.value == "32");
    kept.is_separable = kept.is_separable || is_separable;
    kept.has_dropped_any = kept.has_dropped_any || is_dropped;
    if (!is_dropped && !leftover.find(argument.text)) {
      const auto own = argument.words_in(words);
      kept.words.insert(kept.words.end(), own.begin(), own.end());
    }
  }
  return kept;
}

std::map<std::string, std::vector<std::string>> by_configuration(
    const std::vector<std::string>& words) {
  std::map<std::string, std::vector<std::string>> flags;
  std::string configuration;
  for (const std::string& word : words) {
    if (is_any_of(word, {"DEBUG", "RELEASE", "MINSIZEREL", "RELWITHDEBINFO"})) {
      configuration = word;
    } else {
      flags[configuration].push_back(word);
    }
  }
  return flags;
}

bool chooses_toolchain(const CMakeCommand& command) {
  if (command.name == "set") {
    return is_any_of(command.value(0),
                     {"CMAKE_CUDA_ARCHITECTURES", "CMAKE_CUDA_COMPILER", "CMAKE_CUDA_HOST_COMPILER",
                      "CUDA_TOOLKIT_ROOT_DIR", "CUDA_HOST_COMPILER", "CUDA_NVCC_EXECUTABLE",
                      "CUDA_PROPAGATE_HOST_FLAGS", "CUDA_BUILD_EMULATION", "CUDAToolkit_ROOT"}) &&
           !contains(command.value(1), "${CMAKE_CUDA_ARCH");
  }
  return (command.name == "enable_language" && command.arguments.size() == 1 &&
          command.has("CUDA")) ||
         loads_find_cuda(command);
}

bool loads_find_cuda(const CMakeCommand& command) {
  return (command.name == "find_package" && command.value(0) == "CUDA") ||
         (command.name == "include" && command.value(0) == "FindCUDA");
}

}  // namespace cuweld

#include "adopt/cuda_settings.hpp"

#include "adopt/command_line.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string modernised(std::string text, bool had_find_cuda) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> variables = {
      {R"(\$\{CUDA_(?:LIBRARIES|CUDART_LIBRARY|cudart(?:_static)?_LIBRARY)\})",
       "CUDA::cudart_static"},
      {R"(\$\{CUDA_(?:CUDA|cuda|cuda_driver|DRIVER)_LIBRARY\})", "CUDA::cuda_driver"},
      {R"(\$\{CUDA_cudadevrt_LIBRARY\})", "cudadevrt"},
      {R"(\bCUDA_(?:INCLUDE_DIRS?|TOOLKIT_INCLUDE)\b)", "CUDAToolkit_INCLUDE_DIRS"},
      {R"(\$\{CUDA_TOOLKIT_(?:ROOT|TARGET)_DIR\})", "${CUDAToolkit_BIN_DIR}/.."},
      {R"(\bCUDA(?=_VERSION(?:_MAJOR|_MINOR)?\b))", "CUDAToolkit"},
      {R"(\bCUDA_VERSION_STRING\b)", "CUDAToolkit_VERSION"},
      {R"(\bCUDA_NVCC_EXECUTABLE\b)", "CMAKE_CUDA_COMPILER"},
      {R"(\bCUDA_FOUND\b)", "CUWELD_HAVE_CUDA"}};
  if (had_find_cuda && !text.starts_with("-D")) {
    for (const auto& [old, current] : variables) {
      text = pattern(old).replace(text, current);
    }
    while (
        const Match library = search(
            text,
            R"(\$\{CUDA_((?i:cu(?:blas|fft|rand|sparse|solver|pti)|npp\w+?))_LIBRAR(?:Y|IES)\})")) {
      text = replace_all(text, library[0], "CUDA::" + to_lower(library[1]));
    }
  }
  const Match path = search(
      text, R"re(^"?([^"]*?)(?:/(include)|/lib(?:64)?(?:/lib(\w+)\.(?:a|so[.\d]*))?)/?"?$)re");
  if (path && is_in_toolkit(path.view(1))) {
    return !path[2].empty()  ? "${CUDAToolkit_INCLUDE_DIRS}"
           : path[3].empty() ? "${CUDAToolkit_LIBRARY_DIR}"
                             : "CUDA::" + path[3];
  }
  return text;
}

std::vector<std::string> kept_flags(const std::vector<std::string>& words, bool& is_separable) {
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool chooses_gpu_or_compiler =
        names_architecture(words[i]) || matches(words[i], "^(-ccbin|--compiler-bindir)");
    is_separable = is_separable || matches(words[i], "^(-rdc|--relocatable-device-code)=true$");
    if (chooses_gpu_or_compiler) {
      i += contains(words[i], "=") ? 0 : 1;
    } else if (
        !matches(
            words[i],
            R"(^(-deviceemu|-m32|arch=\w+,code=.*|(-rdc|--relocatable-device-code)=true|\$\{(CUDA_NVCC_FLAGS|CMAKE_CUDA_FLAGS)\w*\})$)")) {
      kept.push_back(words[i]);
    }
  }
  return kept;
}

std::map<std::string, std::vector<std::string>> by_configuration(
    const std::vector<std::string>& words) {
  std::map<std::string, std::vector<std::string>> flags;
  std::string configuration;
  for (const std::string& word : words) {
    if (is_listed(word, "DEBUG RELEASE MINSIZEREL RELWITHDEBINFO")) {
      configuration = word;
    } else {
      flags[configuration].push_back(word);
    }
  }
  return flags;
}

bool chooses_toolchain(const CMakeCommand& command) {
  if (command.name == "set") {
    return matches(command.value(0),
                   "^(CMAKE_CUDA_(ARCHITECTURES|COMPILER|HOST_COMPILER)|CUDA_(TOOLKIT_ROOT_DIR|"
                   "HOST_COMPILER|NVCC_EXECUTABLE|PROPAGATE_HOST_FLAGS|BUILD_EMULATION)|"
                   "CUDAToolkit_ROOT)$") &&
           !contains(command.value(1), "${CMAKE_CUDA_ARCH");
  }
  return (command.name == "enable_language" && command.arguments.size() == 1 &&
          command.has("CUDA")) ||
         (command.name == "find_package" && command.value(0) == "CUDA") ||
         (command.name == "include" && command.value(0) == "FindCUDA");
}

}  // namespace cuweld

#include "adopt/cuda_settings.hpp"

#include <fmt/format.h>

#include <array>

#include "build/cmake/packages.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct ResultVariable {
  /// A pattern for its whole name.
  std::string_view names;
  std::string_view value;
  std::string_view name_in_tests;
};

constexpr std::array result_variables = std::to_array<ResultVariable>({
    {"CUDA_FOUND", "${CUWELD_HAVE_CUDA}", "CUWELD_HAVE_CUDA"},
    {"CUDA_(INCLUDE_DIRS?|TOOLKIT_INCLUDE)", "${CUDAToolkit_INCLUDE_DIRS}",
     "CUDAToolkit_INCLUDE_DIRS"},
    {"CUDA_TOOLKIT_(ROOT|TARGET)_DIR", "${CUDAToolkit_BIN_DIR}/..", "CUDAToolkit_BIN_DIR"},
    {"CUDA_VERSION(_STRING)?", "${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}",
     "CUDAToolkit_VERSION"},
    {"CUDA_VERSION_MAJOR", "${CUDAToolkit_VERSION_MAJOR}", "CUDAToolkit_VERSION_MAJOR"},
    {"CUDA_VERSION_MINOR", "${CUDAToolkit_VERSION_MINOR}", "CUDAToolkit_VERSION_MINOR"},
    {"CUDA_NVCC_EXECUTABLE", "${CMAKE_CUDA_COMPILER}", "CMAKE_CUDA_COMPILER"},
    {"CUDA_HOST_COMPILER", "${CMAKE_CXX_COMPILER}", "CMAKE_CXX_COMPILER"},
    {"CUDA_C_OR_CXX", "CXX", ""},
    {"CUDA_HAS_FP16", "${CUWELD_HAVE_CUDA}", "CUWELD_HAVE_CUDA"},
});

/// CUDA 9 split the one library of image functions into these.
std::string all_of_npp() {
  std::vector<std::string> targets;
  for (const Library& library : cuda_libraries()) {
    if (library.title == "NPP") {
      targets.push_back(fmt::format("CUDA::{}", library.cmake_target));
    }
  }
  return fmt::format("{}", fmt::join(targets, ";"));
}

std::optional<std::string> items_in_library_variable(std::string_view name) {
  if (const Library* const library = library_in_variable(name)) {
    // A library that is installed apart from the toolkit is found by the project itself.
    return library->source == Library::Source::separate ? std::nullopt
                                                        : link_items_for(library->link_name);
  }
  const Match other = search(name, R"(^CUDA_(\w+)_LIBRARY$)");
  return other ? link_items_for(other.view(1)) : std::nullopt;
}

}  // namespace

std::optional<std::string> link_items_for(std::string_view link_name) {
  if (is_any_of(link_name, {"npp", "nppi"})) {
    return all_of_npp();
  }
  if (is_any_of(link_name,
                {"cublas_device", "nppicom", "nvgraph", "cudartemu", "cublasemu", "cufftemu"})) {
    return "";
  }
  if (link_name == "nvToolsExt") {
    // From CUDA 12.9 there are only the headers in nvtx3/, which need no library.
    return "$<TARGET_NAME_IF_EXISTS:CUDA::nvToolsExt>";
  }
  // The modules link the runtime statically, and one program must not have it in both forms.
  const std::string target = cmake_target_for(link_name == "cudart" ? "cudart_static" : link_name);
  return target.empty() ? std::nullopt : std::optional("CUDA::" + target);
}

std::optional<Successor> successor_of_variable(std::string_view name) {
  if (!name.starts_with("CUDA_")) {
    return std::nullopt;
  }
  for (const ResultVariable& row : result_variables) {
    if (matches(name, fmt::format("^(?:{})$", row.names))) {
      return Successor{std::string(row.value), std::string(row.name_in_tests)};
    }
  }
  if (const std::optional<std::string> items = items_in_library_variable(name)) {
    return Successor{*items};
  }
  return std::nullopt;
}

std::vector<std::string> definitions_of(const std::set<std::string>& variables) {
  std::vector<std::string> lines;
  for (const std::string& name : variables) {
    if (const std::optional<Successor> successor = successor_of_variable(name)) {
      lines.push_back(fmt::format("set({} \"{}\")", name, successor->value));
    }
  }
  return lines;
}

bool chooses_toolchain(const CMakeCommand& command) {
  return command.name == "set" &&
         is_any_of(command.value(0),
                   {"CMAKE_CUDA_COMPILER", "CMAKE_CUDA_HOST_COMPILER", "CUDAToolkit_ROOT",
                    "CUDA_TOOLKIT_ROOT_DIR", "CUDA_HOST_COMPILER", "CUDA_NVCC_EXECUTABLE",
                    "CUDA_BUILD_EMULATION", "CUDA_64_BIT_DEVICE_CODE", "ENV{CUDACXX}",
                    "ENV{CUDAHOSTCXX}"});
}

bool loads_find_cuda(const CMakeCommand& command) {
  return (command.name == "find_package" && to_upper(command.value(0)) == "CUDA") ||
         (command.name == "include" &&
          matches(command.value(0), R"((?i)(^|/)FindCUDA(\.cmake)?$)"));
}

bool compiles_with_find_cuda(const CMakeCommand& command) {
  return matches(command.name,
                 "^cuda_(add_executable|add_library|wrap_srcs|compile(_ptx|_cubin|_fatbin)?)$");
}

bool makes_target(const CMakeCommand& command) {
  return matches(command.name, "^(cuda_)?add_(executable|library|custom_target)$");
}

bool enables_cuda_language(const CMakeCommand& command) {
  // A project's first argument is its name, which may be CUDA too.
  const std::size_t first = command.name == "project" ? 1 : 0;
  if (!is_any_of(command.name, {"project", "enable_language"})) {
    return false;
  }
  for (std::size_t i = first; i < command.arguments.size(); ++i) {
    if (command.value(i) == "CUDA") {
      return true;
    }
  }
  return false;
}

bool asks_for_old_cmake(const CMakeCommand& command) {
  return is_any_of(command.name, {"cmake_minimum_required", "cmake_policy"}) &&
         command.value(0) == "VERSION" && matches(command.value(1), R"(^(2\.|3\.\d(\.\d+)*$|3$))");
}

}  // namespace cuweld

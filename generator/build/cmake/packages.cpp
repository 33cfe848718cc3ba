#include "build/cmake/packages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// In lower case. A package's targets and variables start with its name.
constexpr std::array plain_packages = std::to_array<std::string_view>({
    "absl",      "armadillo", "assimp",  "benchmark",    "bison",      "blas",    "boost",
    "bzip2",     "catch2",    "cli11",   "curl",         "curses",     "cxxopts", "doctest",
    "doxygen",   "eigen3",    "expat",   "fftw",         "fftw3",      "flex",    "fmt",
    "freeimage", "freetype",  "gflags",  "git",          "glew",       "glfw",    "glfw3",
    "glm",       "glog",      "glut",    "gmp",          "gsl",        "gtest",   "hdf5",
    "jpeg",      "lapack",    "libxml2", "mpi",          "nanobind",   "netcdf",  "nlohmann_json",
    "opengl",    "openmp",    "openssl", "perl",         "pkgconfig",  "png",     "protobuf",
    "pybind11",  "python",    "python3", "pythoninterp", "pythonlibs", "qt",      "qt5",
    "qt6",       "sdl",       "sdl2",    "sdl3",         "sfml",       "spdlog",  "sqlite3",
    "swig",      "tbb",       "threads", "tiff",         "vulkan",     "x11",     "yaml-cpp",
    "zlib",      "zstd",
});

constexpr std::string_view other_package = "/@package";

std::optional<std::string> toolkit_variable(std::string_view name) {
  if (const Library* const library = library_in_variable(name)) {
    return found_library(library->link_name);
  }
  const Match own = search(name, "^(?:CMAKE_)?CUDA(?:Toolkit)?_(?:TOOLKIT_)?(.+)");
  const std::string_view rest = own.view(1);
  if (rest.starts_with("INCLUDE")) {
    return toolkit_include_folders();
  }
  if (is_any_of(rest, {"LIBRARY_DIR", "IMPLICIT_LINK_DIRECTORIES"})) {
    return fmt::format("{}/lib64", usual_toolkit);
  }
  if (is_any_of(rest, {"ROOT_DIR", "TARGET_DIR", "LIBRARY_ROOT"})) {
    return std::string(usual_toolkit);
  }
  if (rest == "BIN_DIR") {
    return fmt::format("{}/bin", usual_toolkit);
  }
  return std::nullopt;
}

}  // namespace

bool is_plain_package(std::string_view name) { return has_item(plain_packages, to_lower(name)); }

const Library* library_in_variable(std::string_view name) {
  if (name == "CUDA_LIBRARIES") {
    return &runtime_library();
  }
  const std::string middle = to_lower(search(name, R"(^CUDA_(\w+)_LIBRAR(?:Y|IES)$)").view(1));
  if (middle == "driver") {
    return &driver_library();
  }
  for (const Library& library : cuda_libraries()) {
    if (!middle.empty() && middle == to_lower(library.link_name)) {
      return &library;
    }
  }
  const Library* const by_target = library_with_target(middle);
  return by_target != nullptr ? by_target : library_linked_as(middle);
}

std::optional<std::string> package_variable(std::string_view name) {
  if (std::optional<std::string> value = toolkit_variable(name)) {
    return value;
  }
  if (is_any_of(name, {"CMAKE_THREAD_LIBS_INIT", "CMAKE_DL_LIBS"})) {
    return found_library("c");
  }
  if (!is_plain_package(name.substr(0, name.find('_')))) {
    return std::nullopt;
  }
  if (contains(name, "_INCLUDE") || name.ends_with("_DIRS")) {
    return found_header_folder({});
  }
  if (contains(name, "_LIB")) {
    return found_library("package");
  }
  if (name.ends_with("FLAGS") || name.ends_with("_DEFINITIONS") || name.ends_with("_OPTIONS")) {
    return "-DFROM_A_PACKAGE";
  }
  return std::nullopt;
}

std::string found_library(std::string_view name) {
  const bool is_cudas = library_linked_as(name) != nullptr;
  return fmt::format("{}/lib64/lib{}.so", is_cudas ? usual_toolkit : other_package, name);
}

std::string found_header_folder(std::string_view header) {
  if (library_with_header(header) != nullptr) {
    return toolkit_include_folders();
  }
  return fmt::format("{}/include", other_package);
}

std::string toolkit_include_folders() {
  return fmt::format("{0}/include;{0}/include/cccl", usual_toolkit);
}

}  // namespace cuweld

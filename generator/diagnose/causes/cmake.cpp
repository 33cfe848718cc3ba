// CMake's CUDA support.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

void check_language(const Project& project, Findings& findings) {
  const Place declared = project.in_build_files(R"((?i)\bproject\s*\()");
  if (!project.is_plain_cmake() ||
      project.build_mentions(
          R"((?i)\b(project|enable_language)\s*\([^)]*(\s|\()(CUDA\b|\$\{(?!\w*(NAME|VERSION)))|enable_language\s*\(\s*(CUDA|\$)|cuweld_enable_cuda|\bLANGUAGE\s|add_custom_command|HEADER_FILE_ONLY)")) {
    return;
  }
  const bool has_glob = project.build_mentions(R"((?i)\bGLOB\w*\s[^)]*\*\.cu\b)");
  const auto skipped = std::ranges::find_if(project.files(), [&](const SourceFile& file) {
    return file.kind == FileKind::cuda && !file.is_included &&
           (has_glob || project.cmake_listing(file).file != nullptr);
  });
  if (skipped != project.files().end()) {
    findings.push_back(about(skipped->path, declared));
  }
}

std::optional<Finding> explain_skipped_file(const Evidence& evidence) {
  Findings found;
  check_language(evidence.project, found);
  const bool is_in_cu_file =
      std::ranges::any_of(evidence.project.functions(function_name(evidence.message.symbol)),
                          [](const Definition& one) { return one.file->kind == FileKind::cuda; });
  if (!found.empty() && (evidence.message.symbol.empty() || is_in_cu_file)) {
    return found[0];
  }
  return contains(evidence.message.text, "CMAKE_CUDA_")
             ? std::optional(
                   about("a .cu file", evidence.project.in_build_files(R"((?i)\bproject\s*\()")))
             : std::nullopt;
}

}  // namespace

std::vector<Cause> cmake_causes() {
  return {
      {.id = "cmake-cuda-compiler-not-found",
       .summary = "CMake cannot find nvcc",
       .why =
           "CMake looks for it on PATH and in CUDACXX, and the toolkit's installer sets neither.",
       .fix = "correct or delete any setting of CMAKE_CUDA_COMPILER; add the toolkit's bin folder "
              "to PATH, or set CUDACXX to its nvcc, and configure "
              "with --fresh; with no toolkit, cuweld run uses the emulator",
       .sign = "No CMAKE_CUDA_COMPILER could be found|The CMAKE_CUDA_COMPILER:.*not a full "
               "path|Failed to find nvcc|Could not find '?nvcc|Specify "
               "CUDA_TOOLKIT_ROOT_DIR|CUDA_TOOLKIT_ROOT_DIR not found|CMAKE_CUDA_COMPILER not "
               "set|environment variable CUDACXX|no CUDA toolkit was found|Could NOT find "
               "CUDA|CMAKE_CUDA_COMPILER-NOTFOUND|Failed to detect a default CUDA architecture",
       .explain =
           [](const Evidence& e) {
             const Place setting = e.project.in_build_files(
                 R"(\bPATH=|CUDACXX|CMAKE_CUDA_COMPILER\b|CUDAToolkit_ROOT)");
             return std::optional(about({}, setting.file != nullptr
                                                ? setting
                                                : e.project.in_build_files(R"((?m)^\s*cmake\s)")));
           }},
      {.id = "cmake-cuda-architectures-invalid",
       .summary = "CMake cannot use the GPU architectures that are set",
       .why = "The value native needs a GPU on the machine that builds, and any other must be a "
              "list of numbers.",
       .fix = "correct the value where it is set, or else set it before project(), as "
              "in\nset(CMAKE_CUDA_ARCHITECTURES 75)",
       .sign =
           R"(CUDA_ARCHITECTURES(?: is set to| is empty| must be|:.* is not one of)|Unknown CUDA architecture specifier)",
       .explain =
           [](const Evidence& e) {
             const std::string value =
                 search(e.message.text, R"re(ARCHITECTURES(?:: | is set to ")([^\s"]+))re")[1];
             Place setting =
                 e.project.in_build_files(R"((CUDA_ARCHITECTURES|CUDAARCHS)[\s="']+\Q)" + value);
             setting = setting.file != nullptr
                           ? setting
                           : e.project.in_build_files("CUDA_ARCHITECTURES|CUDAARCHS");
             return std::optional(about(
                 {}, setting.file != nullptr ? setting
                                             : e.project.in_build_files(R"((?i)\bproject\s*\()")));
           }},
      {.id = "cmake-cuda-language-missing",
       .summary = "CMake skips {0}, because the project does not enable CUDA",
       .why = "CMake ignores, with no warning, sources in a language that is not enabled.",
       .fix = "add CUDA to the languages in project(), as in\nproject(NAME LANGUAGES C CXX CUDA)",
       .sign = "(?i)determine link(?:er)? language|Missing variable is: "
               "CMAKE_CUDA_|undefined|LNK20|:\\(\\.",
       .explain = explain_skipped_file,
       .check = check_language,
       .example = "kernel.cu"},
  };
}

}  // namespace cuweld

// CMake's CUDA support.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

void check_language(const Project& project, Findings& findings) {
  for (const BuildTarget& target : project.build().targets) {
    for (const BuildSource& source : target.sources) {
      if (source.is_ignored && source.file != nullptr && !source.file->is_included) {
        const Place place = first_known({target.project->place, {target.project->file, 1}});
        findings.push_back(unless(target.project->language_doubt, about(source.path, place)));
        break;
      }
    }
  }
}

std::optional<Finding> explain_skipped_file(const Evidence& evidence) {
  const bool is_in_cu_file =
      std::ranges::any_of(evidence.project.functions(function_name(evidence.message.symbol)),
                          [](const Definition& one) { return one.file->kind == FileKind::cuda; });
  Findings found;
  if (evidence.message.symbol.empty() || is_in_cu_file) {
    check_language(evidence.project, found);
  }
  if (!found.empty() && found[0].doubt.empty()) {
    return found[0];
  }
  if (contains(evidence.message.text, "CMAKE_CUDA_")) {
    return about("a .cu file", project_place(evidence.project));
  }
  return std::nullopt;
}

std::optional<Finding> explain_compiler(const Evidence& evidence) {
  const Place setting =
      setting_place(evidence.project,
                    {.variables = {"PATH", "CUDACXX", "CMAKE_CUDA_COMPILER", "CUDAToolkit_ROOT"}});
  const std::vector<Place>& calls = evidence.project.build().cmake_calls;
  return about({}, setting.is_in_tree() || calls.empty() ? setting : calls[0]);
}

std::optional<Finding> explain_architectures(const Evidence& evidence) {
  const std::string value =
      search(evidence.message.text, R"re(ARCHITECTURES(?:: | is set to ")([^\s"]+))re")[1];
  Place any_setting;
  for (const BuildVariable& variable : evidence.project.build().variables) {
    if (!variable.name.ends_with("CUDA_ARCHITECTURES") && variable.name != "CUDAARCHS") {
      continue;
    }
    if (contains(variable.value, value)) {
      return about({}, variable.place);
    }
    any_setting = first_known({any_setting, variable.place});
  }
  return about({}, first_known({any_setting, project_place(evidence.project)}));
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
              "with --fresh; with no toolkit, cuweld run uses the emulator (on Windows, in WSL)",
       .signs =
           {
               {"No CMAKE_CUDA_COMPILER could be found", "No CMAKE_CUDA_COMPILER could be found."},
               {"The CMAKE_CUDA_COMPILER:.*not a full path",
                "The CMAKE_CUDA_COMPILER: nvcc is not a full path"},
               {"(?:Failed to|Could not) find '?nvcc", "Failed to find nvcc."},
               {"Specify CUDA_TOOLKIT_ROOT_DIR|CUDA_TOOLKIT_ROOT_DIR not found",
                "Specify CUDA_TOOLKIT_ROOT_DIR"},
               {"CMAKE_CUDA_COMPILER(?: not set|-NOTFOUND)",
                "CMAKE_CUDA_COMPILER not set, after EnableLanguage"},
               {"environment variable CUDACXX",
                "Could not find compiler set in environment variable CUDACXX"},
               {"no CUDA toolkit was found", "cuweld: no CUDA toolkit was found."},
               {"Could NOT find CUDA", "Could NOT find CUDAToolkit"},
               {"Failed to detect a default CUDA architecture",
                "Failed to detect a default CUDA architecture."},
           },
       .explain = explain_compiler},
      {.id = "cmake-cuda-architectures-invalid",
       .summary = "CMake cannot use the GPU architectures that are set",
       .why = "The value native needs a GPU on the machine that builds, and any other must be a "
              "list of numbers.",
       .fix = "correct the value where it is set, or else set it before project(), as "
              "in\nset(CMAKE_CUDA_ARCHITECTURES 75)",
       .signs =
           {
               {"CUDA_ARCHITECTURES (?:is set to|is empty|must be)",
                R"(CUDA_ARCHITECTURES is empty for target "app".)"},
               {"CUDA_ARCHITECTURES:.* is not one of",
                "CMAKE_CUDA_ARCHITECTURES: sm_80 is not one of the following"},
               {"Unknown CUDA architecture specifier",
                R"(Unknown CUDA architecture specifier "x".)"},
           },
       .explain = explain_architectures},
      {.id = "cmake-cuda-language-missing",
       .summary = "CMake skips {0}, because the project does not enable CUDA",
       .why = "CMake ignores, with no warning, sources in a language that is not enabled.",
       .fix = "add CUDA to the languages in project(), as in\nproject(NAME LANGUAGES C CXX CUDA)",
       .signs =
           {
               {"(?i)determine link(?:er)? language",
                R"(Cannot determine link language for target "app".)"},
               {"(?i)Missing variable is: CMAKE_CUDA_",
                "Missing variable is: CMAKE_CUDA_COMPILE_OBJECT"},
               {R"((?i)undefined|LNK20|:\(\.)", "main.c:(.text+0x9): undefined reference to 'run'"},
           },
       .explain = explain_skipped_file,
       .check = check_language,
       .example = "kernel.cu"},
  };
}

}  // namespace cuweld

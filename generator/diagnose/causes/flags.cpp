// nvcc's flags: wrong, or missing.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

/// Calls `visit` with each word that is meant for nvcc, its place, and whether it is sure to be
/// used.
template <typename Visit>
void for_each_nvcc_word(const Project& project, Visit visit) {
  for (const Invocation& command : project.invocations()) {
    for (const ScriptWord& word : only_if(command.tool == Tool::nvcc, command.flags)) {
      visit(word.text, project.place_of(command, word),
            !word.is_conditional && !command.is_conditional);
    }
  }
  for (const SourceFile& file : project.files()) {
    for (const CMakeCommand& command : file.cmake.commands) {
      const bool sets_flags = is_listed(command.name, "set list string") &&
                              (command.has("CMAKE_CUDA_FLAGS") || command.has("CUDA_NVCC_FLAGS"));
      for (const CMakeArgument& argument : only_if(sets_flags, command.arguments)) {
        for (const Match& word :
             pattern(R"((?:-(?:arch|gencode|code)[ ;])?[^\s;]+)").find_all(argument.value)) {
          // CMake tells nvcc to hand on the flags that it does not know.
          if (!is_host_only_flag(word.view(0))) {
            visit(word[0], Place{&file, argument.line},
                  command.depth == 0 && file.path.ends_with("CMakeLists.txt"));
          }
        }
      }
    }
  }
}

constexpr int oldest_architecture = 75;

/// It is only a warning if CUDA 12 still has it.
Finding old_architecture(const std::string& name, Place place, bool is_certain) {
  const bool is_in_12 = leading_number(name.substr(name.find('_') + 1)) >= 50;
  return {
      std::move(place),
      fmt::format("the build asks for {}, which CUDA {} no longer has", name, is_in_12 ? 13 : 12),
      {},
      is_certain && !is_in_12,
      name};
}

void check_numbers(std::string_view list, const Place& place, bool is_certain, Findings& findings) {
  if (const Match old = search(list, R"(\b([1-6]\d|7[02])\b)")) {
    findings.push_back(old_architecture("sm_" + old[1], place, is_certain));
  }
}

void check_architectures(const Project& project, Findings& findings) {
  for_each_nvcc_word(project, [&](const std::string& word, const Place& place, bool is_certain) {
    const Match old = search(word, R"((?:arch|code|architecture)[= ;].*?((?:sm|compute)_(\d+)))");
    if (old && leading_number(old[2]) < oldest_architecture) {
      findings.push_back(old_architecture(old[1], place, is_certain));
    }
  });
  for (const SourceFile& file : project.files()) {
    for (const CMakeCommand& command : file.cmake.commands) {
      const Match list = search(command.name.starts_with("set") ? command.text : "",
                                R"(CUDA_ARCHITECTURES((?:[\s";]+\d+[a-z]?(?:-real|-virtual)?)+))");
      check_numbers(list.view(1), {&file, command.line}, command.depth == 0, findings);
    }
    // NVIDIA's samples build their flags from such a list.
    if (const Match list = search(file.kind == FileKind::makefile && contains(file.text(), "$(eval")
                                      ? file.text()
                                      : std::string_view(),
                                  R"((?m)^\w*(?:SMS|ARCHS)\s*[?:]?=((?:[ \t]+\d+)+))")) {
      const auto line = std::count(file.text().data(), list.view(0).data(), '\n') + 1;
      check_numbers(list.view(1), {&file, static_cast<unsigned>(line)},
                    !contains(file.text(), "ifeq"), findings);
    }
  }
}

void check_device_emulation(const Project& project, Findings& findings) {
  for_each_nvcc_word(project, [&](const std::string& word, const Place& place, bool is_certain) {
    if (is_listed(word, "-deviceemu --device-emulation")) {
      findings.push_back(about(word, place, is_certain));
    }
  });
}

Finding host_flag(const std::string& flag, Place place, bool is_certain) {
  Finding finding = about(flag, std::move(place), is_certain);
  if (flag.starts_with("-Wl,")) {
    finding.fix = "write it as -Xlinker " + flag.substr(4);
  } else if (flag.starts_with("-std=")) {
    finding.fix =
        "give nvcc -std=c++17 or -std=c++20, and keep this flag for the host compiler's own "
        "commands";
  }
  return finding;
}

void check_host_flags(const Project& project, Findings& findings) {
  const bool forwards = project.build_mentions("forward-unknown");
  for_each_nvcc_word(project, [&](const std::string& word, const Place& place, bool is_certain) {
    if (!forwards && is_host_only_flag(word)) {
      findings.push_back(host_flag(word, place, is_certain));
    }
  });
}

Place where_written(const Evidence& evidence, const std::string& expression) {
  const Place place = evidence.project.in_build_files(expression);
  return place.file != nullptr ? place : evidence.project.compile_place(nullptr);
}

std::optional<Finding> explain_architecture(const Evidence& evidence) {
  const std::string number = search(evidence.subject, R"(\d+|^[\w-]*(?<!\d)$)")[0];
  const Place named =
      evidence.project.in_build_files(R"((?:sm_|compute_|(?i:arch)\w*\b.*\b))" + number + R"(\b)");
  return about(evidence.subject,
               named.file != nullptr
                   ? named
                   : where_written(evidence, R"((?<![\w.]))" + number + R"((?![\w.]))"));
}

std::optional<Finding> explain_host_flag(const Evidence& evidence) {
  std::string flag = evidence.subject;
  if (!flag.starts_with('-')) {
    flag = (contains(evidence.message.text, "expected a number") ? "-O"
            : contains(evidence.message.text, "'std'")           ? "-std="
                                                                 : "-") +
           flag;
  }
  flag = contains(evidence.message.text, "'Werror'") ? "-Werror" : flag;
  return is_host_only_flag(flag) || flag == "-Werror"
             ? std::optional(host_flag(flag, where_written(evidence, "\\Q" + flag), true))
             : std::nullopt;
}

void check_extended_lambdas(const Project& project, Findings& findings) {
  if (project.build_mentions("extended.lambda")) {
    return;
  }
  const auto has_lambda = [](const SourceFile* file) {
    return std::ranges::any_of(file->outline.device_lambdas, [&](const Mention& lambda) {
      return lambda.condition.holds_in_cuda() &&
             std::ranges::any_of(file->outline.functions, [&](const Function& f) {
               return !f.is_device && !f.has_macro && f.line <= lambda.line &&
                      lambda.line <= f.last_line;
             });
    });
  };
  for (const Invocation& command : project.invocations()) {
    if (command.tool == Tool::nvcc && !command.has_unknowns &&
        std::ranges::any_of(project.sources_of(command), has_lambda)) {
      findings.push_back(about({}, command.place()));
    }
  }
  for (const SourceFile& file : project.files()) {
    if (has_lambda(&file) && project.is_plain_cmake() &&
        project.cmake_listing(file).file != nullptr) {
      findings.push_back(about({}, project.cmake_listing(file)));
    }
  }
}

void check_standard(const Project& project, Findings& findings) {
  const auto needs_17 = [](const SourceFile* file) {
    return external_include(*file, cccl_headers) != nullptr;
  };
  for (const Invocation& command : project.invocations()) {
    const ScriptWord* const old = command.flag(R"(^--?std=(c|gnu)\+\+(98|03|0x|11|14)$)");
    if (old != nullptr && command.lacks(R"(\+\+(17|2)|IGNORE_DEPRECATED)") &&
        std::ranges::any_of(project.sources_of(command), needs_17)) {
      findings.push_back(about({}, project.place_of(command, *old), !old->is_conditional));
    }
  }
  const Place old = project.in_build_files(R"(CUDA_STANDARD\s+"?(03|11|14)\b)");
  if (old.file != nullptr && project.is_plain_cmake() &&
      !project.build_mentions(R"(std_(17|2)|STANDARD\s+"?(17|2)|IGNORE_DEPRECATED)") &&
      std::ranges::any_of(project.files(), [&](const SourceFile& file) {
        return file.kind == FileKind::cuda && needs_17(&file);
      })) {
    findings.push_back(about({}, old));
  }
}

/// CMake compiles a static library without -fPIC, even if a shared one links it.
void check_static_in_shared(const Project& project, Findings& findings) {
  if (!project.is_plain_cmake() ||
      project.build_mentions("POSITION_INDEPENDENT|(?i)-fpic|cuweld_use_cuda")) {
    return;
  }
  for (const SourceFile& file : project.files()) {
    const Place listing = file.kind == FileKind::cuda ? project.cmake_listing(file) : Place{};
    const Match archive = search(listing.file != nullptr ? listing.file->line(listing.line) : "",
                                 R"((?i:add_library)\s*\(\s*(\w+)\s+(STATIC|OBJECT))");
    const Place link =
        archive ? project.in_build_files(R"((?i:target_link_libraries)\s*\(\s*\w+\s[^)]*\b)" +
                                         archive[1] + R"([\s)])")
                : Place{};
    if (link.file != nullptr &&
        project.build_mentions(R"((?i:add_library)\s*\(\s*)" +
                               search(link.file->line(link.line), R"(\(\s*(\w+))")[1] +
                               R"(\s+(SHARED|MODULE))")) {
      // It links if the code happens to use no global data.
      findings.push_back(about(file.path, listing,
                               !file.outline.launches.empty() || !file.outline.variables.empty()));
    }
  }
}

void check_position_independence(const Project& project, Findings& findings) {
  check_static_in_shared(project, findings);
  for (const Invocation& link : project.invocations()) {
    for (const auto& [source, compile] : link.links() && link.flag("^--?shared$") != nullptr
                                             ? project.linked_by(link)
                                             : std::vector<Linked>()) {
      if (source->kind == FileKind::cuda && compile->lacks("(?i)-fpic")) {
        findings.push_back(about(source->path, compile->place()));
      }
    }
  }
}

std::optional<Finding> explain_position_independence(const Evidence& evidence) {
  const Match object = search(evidence.message.text, R"(([\w.+-]+?)(?:\.cu)?\.o\b)");
  const SourceFile* source = nullptr;
  for (const char* const ending : {".cu", "", ".c", ".cpp", ".f90"}) {
    source = source != nullptr ? source : evidence.project.nearest_to(object[1] + ending);
  }
  if (source != nullptr ? source->kind != FileKind::cuda && !contains(source->text(), "cuda")
                        : !evidence.project.uses_cuda() && !evidence.log.mentions_cuda) {
    return std::nullopt;
  }
  return about(source != nullptr ? source->path
               : object          ? object[0]
                                 : "an object",
               evidence.project.compile_place(source));
}

}  // namespace

std::vector<Cause> flag_causes() {
  return {
      {.id = "unsupported-gpu-arch",
       .summary = "the build asks for {0}, which the toolkit does not have",
       .why = "CUDA 13 starts at architecture 75 and CUDA 12 at 50, and no toolkit knows GPUs that "
              "came after it.",
       .fix = "name one that nvcc --list-gpu-arch shows, such as sm_75",
       .sign =
           R"(Unsupported gpu architecture '(\w*)'|Value '((?:sm|compute)_\w+|native|all-major)' is not defined for option|unsupported CUDA gpu architecture: (\w+))",
       .explain = explain_architecture,
       .check = check_architectures,
       .example = "sm_35"},
      {.id = "deviceemu-removed",
       .summary = "nvcc no longer has {0}",
       .why = "NVIDIA removed device emulation in CUDA 3.1.",
       .fix = "remove the flag; to run kernels on the CPU, put cuweld emulate -- before your build "
              "command",
       .sign = "(?i)option '-*(deviceemu|device-emulation)'",
       .explain =
           [](const Evidence& e) {
             return std::optional(about("-" + e.subject, where_written(e, e.subject)));
           },
       .check = check_device_emulation,
       .example = "-deviceemu"},
      {.id = "host-flag-to-nvcc",
       .summary = "nvcc is given {0}, which is a flag of the host compiler",
       .why = "nvcc hands on only the flags that follow -Xcompiler or -Xlinker.",
       .fix = "write it as -Xcompiler {0}",
       .sign =
           R"(nvcc.*(?:Unknown option '([^']+)'|'(\w+)': expected a number|Value '([^']+)' is not defined for option '(?:std|Werror)'))",
       .explain = explain_host_flag,
       .check = check_host_flags,
       .example = "-fPIC"},
      {.id = "extended-lambda-flag",
       .summary = "a __device__ lambda is compiled without the flag that allows it",
       .why = "Lambdas that host code passes to a kernel are an extension of nvcc.",
       .fix =
           "pass --extended-lambda to nvcc; in CMake, add this line\ntarget_compile_options(TARGET "
           "PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)",
       .sign = "requires --(?:expt-)?extended-lambda|closure type for a lambda.*extended.lambda",
       .explain =
           [](const Evidence& e) {
             return std::optional(about({}, e.project.compile_place(e.place().file)));
           },
       .check = check_extended_lambdas},
      {.id = "cxx-standard-too-old",
       .summary = "Thrust, CUB or libcu++ is compiled under a C++ standard that is too old for it",
       .why = "From CUDA 13 they need C++17.",
       .fix = "use -std=c++17; in CMake, set CMAKE_CUDA_STANDARD and CMAKE_CXX_STANDARD to 17",
       .sign = R"((?:Thrust|CUB|libcu\+\+|CCCL) requires at least C\+\+)",
       .explain =
           [](const Evidence& e) {
             return std::optional(about(
                 {},
                 where_written(
                     e,
                     R"(std[= ]\w+\+\+(98|03|0x|11|14)|_STANDARD\s+"?(98|03|11|14)|_std_(11|14))")));
           },
       .check = check_standard},
      {.id = "missing-fpic",
       .summary = "{0} goes into a shared library, and was not compiled for one",
       .why =
           "Shared libraries need position-independent code, which nvcc does not make by default.",
       .fix = "compile it with -Xcompiler -fPIC; in CMake, set POSITION_INDEPENDENT_CODE on its "
              "target",
       .sign = R"(R_(?:X86_64|AARCH64)\w+.*-fPIC|against local symbol.*-fPIC)",
       .explain = explain_position_independence,
       .check = check_position_independence,
       .example = "kernel.cu"},
  };
}

}  // namespace cuweld

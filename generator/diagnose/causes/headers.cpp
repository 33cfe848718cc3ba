// CUDA's headers: the wrong one, or not found.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

constexpr std::string_view runtime_names =
    R"(cuda(?:Success|Error(?:_t)?|Malloc(?:Managed|Host|Pitch)?|Free(?:Host)?|Memcpy(?:Async|2D|HostToDevice|DeviceToHost|DeviceToDevice)?|Memset|MemGetInfo|DeviceProp|DeviceSynchronize|DeviceReset|[GS]etDevice|GetDevice(?:Count|Properties)|Get(?:LastError|ErrorString)|(?:Stream|Event)(?:_t|Create|Destroy|Synchronize|Record)|RuntimeGetVersion))";

void check_runtime_header(const Project& project, Findings& findings) {
  const Pattern name(fmt::format("^{}$", runtime_names));
  const auto look = [&](const SourceFile& source, const SourceFile& file) {
    const auto use = std::ranges::find_if(file.outline.cuda_words, [&](const Mention& word) {
      return word.condition.holds_in_c() && name.find(word.text) && !project.declares(word.text);
    });
    if (use == file.outline.cuda_words.end() || !lacks_runtime_header(source) ||
        project.build_mentions(R"(\s-include\s+\S*\.h|precompile_headers|ForcedInclude)")) {
      return;
    }
    Finding& finding = findings.emplace_back(about(use->text, {&file, use->line}));
    const auto driver = std::ranges::find(file.outline.includes, "cuda.h", &Include::text);
    if (driver != file.outline.includes.end() && driver->condition.holds_in_c()) {
      const std::string_view line = file.line(driver->line);
      finding.place.line = driver->line;
      finding.piece = line.substr(0, 0);
      finding.replacement = file.saved.with_line_ends("#include <cuda_runtime.h>\n");
    }
  };
  project.for_each_host_file(FileKind::c, look);
  project.for_each_host_file(FileKind::cxx, look);
}

std::optional<Finding> explain_runtime_header(const Evidence& evidence) {
  const SourceFile* const file = evidence.place().file;
  const bool is_undeclared =
      matches(evidence.message.text,
              "not declared|undeclared|unknown type|not name a type|implicit|not found|undefined "
              "struct|incomplete|storage size|C2065|C3861|C2079");
  const Match name =
      search(evidence.message.text,
             fmt::format(R"(^[^;]*?(?:['"]|struct )({}|dim3|float[234])\b)", runtime_names));
  const Match in_source =
      search(evidence.message.excerpt, fmt::format(R"(\b({})\b)", runtime_names));
  const bool lacks_header = file != nullptr && lacks_runtime_header(*file);
  const bool fits = name ? is_undeclared || lacks_header : in_source && lacks_header;
  const bool has_header = file != nullptr && external_include(*file, "cuda_runtime") != nullptr;
  return fits && !has_header && !contains(evidence.message.text, "no member") &&
                 evidence.message.is_from_host_compiler
             ? std::optional(about(name ? name[1] : in_source[1], evidence.place()))
             : std::nullopt;
}

/// Reports host sources that include one of `headers` and are compiled with no folder like
/// `folder`.
void check_include_path(const Project& project, Findings& findings, std::string_view headers,
                        std::string_view folder, const std::string& in_cmake) {
  for (const Invocation& command : project.invocations()) {
    if ((command.tool != Tool::c && command.tool != Tool::cxx) || command.is_conditional ||
        !command.lacks(fmt::format(R"(^-(I|isystem|idirafter).*(?i:{}|\x01))", folder))) {
      continue;
    }
    for (const SourceFile* source : project.sources_of(command)) {
      if (const Include* const include = external_include(*source, headers)) {
        findings.push_back(about(include->text, command.place()));
        break;
      }
    }
  }
  if (!project.is_plain_cmake() || project.build_mentions(in_cmake)) {
    return;
  }
  for (const SourceFile& source : project.files()) {
    if (const Include* const include =
            project.is_host_source(source) && project.cmake_listing(source).file != nullptr
                ? external_include(source, headers)
                : nullptr) {
      findings.push_back(about(include->text, project.cmake_listing(source)));
      return;
    }
  }
}

std::optional<Finding> explain_include_path(const Evidence& evidence) {
  const Place place = evidence.project.compile_place(evidence.place().file, Tool::cxx);
  return about(evidence.subject, place.file != nullptr ? place : evidence.place());
}

}  // namespace

std::vector<Cause> header_causes() {
  return {
      {.id = "cccl-include-path-missing",
       .summary = "the host compiler cannot find {0}",
       .why = "CUDA 13 moved Thrust, CUB and libcu++ to include/cccl, which only nvcc searches by "
              "itself.",
       .fix = "add -I/usr/local/cuda/include/cccl beside -I/usr/local/cuda/include; in CMake, call "
              "cuweld_use_cuda() on the target",
       .sign = R"((?:: |['"])((?:thrust|cub|cuda|nv)/[\w/.]+)(?: ?[:'"])(?!\d))",
       .explain = explain_include_path,
       .check =
           [](const Project& p, Findings& f) {
             check_include_path(p, f, cccl_headers, "cccl|thrust|cub|cuda-1[012]",
                                "(?i)cccl|thrust|cuweld_use_cuda|CUDA::|(?-i)_INCLUDE_DIR");
           },
       .example = "thrust/complex.h"},
      {.id = "cuda-include-path-missing",
       .summary = "the host compiler cannot find {0}",
       .why = "nvcc knows where the toolkit's headers are. gcc, clang and cl must be told.",
       .fix = "add -I/usr/local/cuda/include, or wherever your toolkit is; in CMake, call "
              "cuweld_use_cuda() on the target or link CUDA::cudart_static",
       .sign =
           R"((?:: |['"])((?:cuda|cuda_runtime|cuda_runtime_api|cuda_fp16|cuda_bf16|cuda_profiler_api|cublas\w*|cufft|curand\w*|cusparse\w*|cusolver\w+|cuComplex|npp\w*|nvrtc|nvml|vector_types|vector_functions|driver_types|builtin_types|device_launch_parameters|cooperative_groups|crt/host_\w+)\.h)(?: ?[:'"])(?!\d))",
       .explain = explain_include_path,
       .check =
           [](const Project& p, Findings& f) {
             check_include_path(
                 p, f, toolkit_headers, "cuda|nvidia|conda|targets|/usr/(local/)?include",
                 R"((?i)cuweld_use_cuda|CUDA::|CUDA\w*_INCLUDE|cuda\S*/include|\}/include)");
           },
       .example = "cuda_runtime.h"},
      {.id = "runtime-header-missing",
       .summary = "{0} is used without the header that declares it",
       .why = "Only .cu files get the runtime's header by themselves, and <cuda.h> declares just "
              "the driver API.",
       .fix = "add this line\n#include <cuda_runtime.h>",
       .sign = ".",
       .explain = explain_runtime_header,
       .check = check_runtime_header,
       .example = "cudaMalloc"},
  };
}

}  // namespace cuweld

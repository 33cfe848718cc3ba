// Code in a file whose compiler does not know its language.

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "source/type_definitions.hpp"

namespace cuweld {
namespace {

bool holds_in(const SourceFile& source, Condition condition) {
  return source.kind == FileKind::c ? condition.holds_in_c() : condition.holds_in_cxx();
}

std::string as_cu(const SourceFile& file) {
  return fs::path(file.path).replace_extension(".cu").generic_string();
}

std::string through(const SourceFile& source, const SourceFile& file) {
  return &source == &file ? source.path
                          : fmt::format("{}, which {} includes,", file.path, source.path);
}

std::string fix_for_launch(const Project& project, const SourceFile& source, const SourceFile& file,
                           std::string_view kernel) {
  const std::vector<Definition>& declarations = project.functions(kernel);
  const auto home = std::ranges::find_if(
      declarations, [](const Definition& one) { return one.file->kind == FileKind::cuda; });
  if (home == declarations.end() && &source == &file) {
    return "rename it to " + as_cu(source);
  }
  return fmt::format("move the launch into {}function in {}, and call that here",
                     source.kind == FileKind::c ? "an extern \"C\" " : "a ",
                     home != declarations.end() ? home->file->path : "a .cu file");
}

void check_launches(const Project& project, Findings& findings) {
  const auto look = [&](const SourceFile& source, const SourceFile& file) {
    const auto launch = std::ranges::find_if(
        file.outline.launches, [&](const Mention& one) { return holds_in(source, one.condition); });
    if (launch != file.outline.launches.end()) {
      findings.push_back({{&file, launch->line},
                          fmt::format("{} launches {}, but the host compiler builds it",
                                      through(source, file), launch->text),
                          fix_for_launch(project, source, file, launch->text)});
    }
  };
  for (const FileKind kind : {FileKind::c, FileKind::cxx}) {
    for_each_host_file(project, kind, findings, look);
  }
}

std::optional<Finding> explain_launch(const Evidence& evidence) {
  const std::string line = evidence.source_line();
  const bool is_launch =
      line.empty() ? !evidence.project.has_code() &&
                         matches(evidence.message.text, R"(expression before '<'|C2059.*['"]<['"])")
                   : matches(line, R"((?<!operator)<\s*<\s*<)");
  return is_launch && evidence.message.is_from_host_compiler && !matches(line, "^<<<<") &&
                 !contains(evidence.message.text, "__global__")
             ? std::optional(about({}, evidence.place()))
             : std::nullopt;
}

bool declares_indices(std::string_view header) {
  return header.starts_with("device_launch_parameters") || header.starts_with("hip/");
}

void check_device_code(const Project& project, Findings& findings) {
  if (project.has_name("threadIdx") || project.has_name("__global__")) {
    return;
  }
  for (const FileKind kind : {FileKind::c, FileKind::cxx}) {
    for_each_host_file(
        project, kind, findings, [&](const SourceFile& source, const SourceFile& file) {
          for (const Mention& word : file.outline.cuda_words) {
            if (!is_any_of(word.text,
                           {"threadIdx", "blockIdx", "blockDim", "gridDim", "__syncthreads"}) ||
                !holds_in(source, word.condition)) {
              continue;
            }
            const auto around =
                std::ranges::find_if(file.outline.functions, [&](const Function& one) {
                  return one.line <= word.line && word.line <= one.last_line;
                });
            // A header's device functions are harmless once the names are declared, if nothing
            // calls them.
            if (around != file.outline.functions.end() && around->is_device &&
                (&file == &source ||
                 (around->is_kernel && !around->is_template && !around->is_local) ||
                 external_include(source, declares_indices) == nullptr)) {
              findings.push_back(
                  {{&file, around->line},
                   fmt::format("{} has the device code {}, but the host compiler builds it",
                               through(source, file), around->text),
                   &source == &file
                       ? fmt::format(
                             "rename it to {}: even nvcc hands other endings to the host compiler",
                             as_cu(source))
                       : fmt::format("move {} to a .cu file or put it under #ifdef __CUDACC__; or "
                                     "rename {} to {}",
                                     around->text, source.path, as_cu(source)),
                   &source == &file || around->is_kernel});
            }
            return;
          }
        });
  }
}

/// Without a CUDA header, the host compiler does not even know the word __device__.
void check_qualifiers(const Project& project, Findings& findings) {
  if (project.has_name("__device__") || project.has_name("__global__")) {
    return;
  }
  const RareFlag definition(project, [](const Flag& flag) {
    return flag.role == Role::forced_include ||
           (flag.role == Role::define && matches(flag.value, "^__(device|global)__"));
  });
  for (const FileKind kind : {FileKind::c, FileKind::cxx}) {
    for_each_host_file(
        project, kind, findings, [&](const SourceFile& source, const SourceFile& file) {
          const auto marked =
              std::ranges::find_if(file.outline.functions, [&](const Function& one) {
                return one.is_device && holds_in(source, one.condition);
              });
          // The marks alone may be under an #ifdef.
          if (marked == file.outline.functions.end() || !lacks_runtime_header(source) ||
              matches(file.text(), "__CUDACC|__NVCC|__CUDA_ARCH") ||
              std::ranges::any_of(findings,
                                  [&](const Finding& one) { return one.place.file == &file; })) {
            return;
          }
          if (const Verdict is_absent = definition.is_absent_for(source)) {
            findings.push_back(unless(
                is_absent.doubt,
                {{&file, marked->line},
                 fmt::format("{} marks {} for the device, but the host compiler builds it",
                             through(source, file), marked->text),
                 marked->is_host
                     ? "add this line, which makes the marks harmless\n#include <cuda_runtime.h>"
                     : ""}));
          }
        });
  }
}

std::optional<Finding> explain_device_code(const Evidence& evidence) {
  const Message& message = evidence.message;
  const bool is_device_code =
      matches(message.text, R"(['"](threadIdx|blockIdx|blockDim|gridDim|warpSize)['"])") ||
      matches(message.text, R"(['"]__(global|device|host|shared|constant)__['"])") ||
      matches(message.text, R"(['"](__sync(threads|warp)|__shfl\w*|__ldg)['"])") ||
      matches(message.text, R"(['"]atomic(Add|CAS|Max|Min|Exch)['"]|\.cuh\(.*C2059.*':')") ||
      matches(
          evidence.source_line(),
          R"(^\s*(template\s*<.*>\s*)?(static\s+|inline\s+|extern\s+"C"\s+)*__(global|device)__\b)");
  if (is_device_code && message.kind == Message::Kind::undefined_symbol) {
    return about({},
                 {evidence.project.nearest_to(search(message.text, R"([\w./+-]+(?=:\(\.))")[0])});
  }
  const bool is_about_cuda =
      !evidence.project.has_code() || evidence.project.uses_cuda() ||
      matches(message.text + evidence.source_line(), R"(__|(Idx|Dim)\.[xyz])");
  return is_device_code && is_about_cuda && message.is_from_host_compiler &&
                 !contains(message.text, "#error")
             ? std::optional(about({}, evidence.place()))
             : std::nullopt;
}

/// Clang knows the ending .cu, and it is what CMake's C++ compiler may turn out to be.
bool takes_cu_for_linker_input(const Step& step) {
  const bool is_gnu = step.is_written_by_hand() ? is_any_of(step.program.name, {"gcc", "g++"})
                                                : step.tool() == Tool::c;
  return is_gnu && !step.has(Role::language) && step.goal() != Role::list_dependencies;
}

void check_cu_compilers(const Project& project, Findings& findings) {
  const auto is_sure = [](const Mention& launch) { return launch.condition.holds_in_cxx(); };
  for (const SourceFile& file : project.files()) {
    if (file.kind != FileKind::cuda || std::ranges::none_of(file.outline.launches, is_sure)) {
      continue;
    }
    for (const Use& use : project.uses_of(file)) {
      if (const Step& step = *use.source->compile; takes_cu_for_linker_input(step)) {
        findings.push_back(unless(doubt_or_condition(step), about(file.path, step.place)));
      }
    }
  }
}

bool uses_bool(const Function& function) {
  return matches(function.head, R"(\bbool\b)") ||
         std::ranges::any_of(function.parameters,
                             [](const Parameter& one) { return matches(one.type, R"(\bbool\b)"); });
}

bool has_bool_built_in(const Flag& flag) {
  const std::optional<Standard> standard =
      flag.role == Role::standard ? standard_named(flag.value) : std::nullopt;
  return standard && !standard->is_cxx() && standard->year() >= 2023;
}

bool lacks_bool(const Project& project, const SourceFile& source) {
  return !project.has_name("bool") && lacks_runtime_header(source) &&
         std::ranges::none_of(reach(source), [](const SourceFile* file) {
           return matches(file->text(), R"(stdbool|mpi\.h|\bbool\s*;)");
         });
}

Finding cxx_header_in_c(const SourceFile& source, const SourceFile& file, const Include& header) {
  return {{&file, header.line},
          fmt::format("{} is read as C, and includes {}, which is only for C++",
                      through(source, file), header.text),
          &source == &file
              ? fmt::format("move that line and what needs it to a .cu file, or rename this to {}",
                            as_cu(source))
              : "move that line to the .cu files that need it, or put it and what needs it under "
                "#ifdef __cplusplus"};
}

void check_headers_for_c(const Project& project, Findings& findings) {
  const bool uses_cuda = project.uses_cuda();
  const RareFlag c23(project, has_bool_built_in);
  for_each_host_file(
      project, FileKind::c, findings, [&](const SourceFile& source, const SourceFile& file) {
        const Include* const header = first_cxx_header_in(file);
        if (header != nullptr && (uses_cuda || is_cxx_only_header(header->text))) {
          findings.push_back(cxx_header_in_c(source, file, *header));
          return;
        }
        if (!uses_cuda) {
          return;
        }
        std::vector<Mention> features = cxx_features_of(file);
        for (const Function& function : file.outline.functions) {
          if (&file == &source || !uses_bool(function) || !lacks_bool(project, source)) {
            continue;
          }
          if (const Verdict is_older = c23.is_absent_for(source);
              is_older && is_older.doubt.empty()) {
            features.push_back({"bool without <stdbool.h>", function.line, function.condition});
          }
        }
        std::erase_if(features,
                      [](const Mention& feature) { return !feature.condition.holds_in_c(); });
        if (!features.empty()) {
          const Mention first = *std::ranges::min_element(features, {}, &Mention::line);
          findings.push_back(
              {{&file, first.line},
               fmt::format("{} is read as C, and has {}", through(source, file), first.text),
               first.text.starts_with("extern")
                   ? "show extern \"C\" { and its } to C++ only, by putting each between these "
                     "lines\n#ifdef __cplusplus\n#endif"
                   : ""});
        }
      });
}

std::optional<Finding> explain_header_for_c(const Evidence& evidence) {
  const Message& message = evidence.message;
  if (!message.is_from_host_compiler || !(evidence.project.uses_cuda() || evidence.may_presume())) {
    return std::nullopt;
  }
  Findings found;
  check_headers_for_c(evidence.project, found);
  const SourceFile* const file = evidence.place().file;
  if (const auto here = std::ranges::find_if(found,
                                             [&](const Finding& one) {
                                               return one.place.file == file &&
                                                      one.place.line <= message.line;
                                             });
      here != found.end()) {
    return *here;
  }
  const bool speaks_of_cxx =
      matches(message.text, "unknown type name '(bool|class|namespace|template)'") ||
      matches(message.text,
              R"(C2(061|146|081|065)\b.*['"](bool|false|true|class|namespace)['"])") ||
      matches(message.text, "C2059.*'string'") ||
      (matches(message.text, R"(before string constant|expected identifier or '\(')") &&
       contains(evidence.source_line(), "extern \"C\""));
  // C needs `struct` before a struct's name, and has no overloading.
  const Match type =
      search(message.text, R"((?:unknown type name|must use '\w+' tag to refer to type) '(\w+)')");
  const bool is_only_cxx =
      file != nullptr && file->kind == FileKind::header &&
      (type ? matches(file->text(), R"(\b(struct|enum|union|using)\s+)" + type[1] + R"(\s*[{=])")
            : std::ranges::count(file->outline.functions,
                                 search(message.text, R"(conflicting types for '(\w+))").view(1),
                                 &Function::text) > 1);
  const bool is_in_c_file =
      file != nullptr && file->kind == FileKind::c && contains(message.text, "bool");
  return (speaks_of_cxx && !is_in_c_file) || is_only_cxx
             ? std::optional(about({}, evidence.place()))
             : std::nullopt;
}

}  // namespace

std::vector<Analysis> placement_analyses() {
  return {
      {.id = "launch-in-host-file", .recognise = explain_launch, .check = check_launches},
      {.id = "device-code-in-host-file",
       .recognise = explain_device_code,
       .check =
           [](const Project& p, Findings& f) {
             check_device_code(p, f);
             check_qualifiers(p, f);
           }},
      {.id = "cu-file-not-given-to-nvcc", .check = check_cu_compilers},
      {.id = "cxx-header-in-c", .recognise = explain_header_for_c, .check = check_headers_for_c},
  };
}

}  // namespace cuweld

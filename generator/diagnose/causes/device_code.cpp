// What device code can call, and where it can be defined.

#include <algorithm>

#include "diagnose/catalogue.hpp"
#include "source/global_names.hpp"

namespace cuweld {
namespace {

const std::string separable_flags =
    R"((?i)-rdc[ =]+true|-dc\b|--device-c\b|relocatable-?device-?code|SEPARABLE)";

/// Whether the call names the class or namespace of the project's functions of that name, or goes
/// through a parameter of that class.
bool is_projects_own(const Project& project, const Function& caller, const ScopedCall& call) {
  const auto object = std::ranges::find(caller.parameters, call.object, &Parameter::name);
  const std::string_view type = object != caller.parameters.end() ? object->type : call.object;
  const std::vector<Definition>& callees = project.functions(call.text);
  return !callees.empty() && std::ranges::all_of(callees, [&](const Definition& one) {
    return !one.function->owner.empty() &&
           search(type, R"((\w+)[\s*&]*(?:const|__restrict__)?$)").view(1) == one.function->owner;
  });
}

/// Calls `visit` for each call that device code is sure to make to a function of the project.
/// Its last argument says whether the function's class or namespace is known.
template <typename Visit>
void for_each_device_call(const Project& project, Visit visit) {
  for (const SourceFile& file : project.files()) {
    for (const Function& caller : file.outline.functions) {
      if (file.kind != FileKind::cuda || !caller.is_device || caller.is_host) {
        continue;
      }
      for (const Mention& call : caller.calls) {
        if (call.condition.holds_in_cuda() && !project.has_name(call.text) &&
            std::ranges::count(caller.parameters, call.text, &Parameter::name) == 0) {
          visit(file, caller, call, false);
        }
      }
      for (const ScopedCall& call : caller.scoped_calls) {
        if (call.condition.holds_in_cuda() && is_projects_own(project, caller, call)) {
          visit(file, caller, call, true);
        }
      }
    }
  }
}

bool is_only_for_host(const Definition& one) {
  const Function& function = *one.function;
  return !function.is_device && !function.has_macro && !function.is_template &&
         !function.head.empty() &&
         !matches(function.head, R"(constexpr|\b[A-Z_]{2,}\b|__(?!host)|\w \w+ \w)") &&
         function.condition.holds_in_cuda();
}

Finding mark_for_device(const Definition& callee, std::string_view caller) {
  return {{callee.file, callee.function->line},
          fmt::format("{} runs on the device and calls {}, which is compiled only for the host",
                      caller, callee.function->text),
          fmt::format("start its definition and declarations so\n__host__ __device__ {} {}(...)",
                      replace_all(callee.function->head, "__host__ ", ""), callee.function->text),
          true,
          std::string(callee.function->text)};
}

void check_host_calls(const Project& project, Findings& findings) {
  for_each_device_call(project, [&](const SourceFile& file, const Function& caller,
                                    const Mention& call, bool is_scoped) {
    const std::vector<Definition>& callees = project.functions(call.text);
    if (callees.empty() &&
        is_listed(call.text,
                  "rand srand fprintf fopen exit cudaMemcpy cudaMemset cudaDeviceSynchronize")) {
      findings.push_back(
          {{&file, call.line},
           fmt::format("{} runs on the device and calls {}, which exists only on the host",
                       caller.text, call.text),
           "call it before or after the kernel",
           true,
           std::string(call.text)});
    } else if (!callees.empty() && std::ranges::all_of(callees, is_only_for_host) &&
               (is_scoped || (caller.owner.empty() && !is_global_name(std::string(call.text)) &&
                              std::ranges::all_of(callees, [](const Definition& one) {
                                return one.function->owner.empty();
                              })))) {
      const std::vector<const SourceFile*> visible = reach(file);
      const auto callee = std::ranges::find_if(callees, [&](const Definition& one) {
        return std::ranges::find(visible, one.file) != visible.end();
      });
      if (callee != callees.end()) {
        findings.push_back(mark_for_device(*callee, caller.text));
      }
    }
  });
}

std::optional<Finding> explain_host_call(const Evidence& evidence) {
  const std::string name = function_name(evidence.subject);
  const std::vector<Definition>& callees = evidence.project.functions(name);
  const auto callee =
      std::ranges::find_if(callees, [](const Definition& one) { return !one.function->is_device; });
  return callee != callees.end() && !evidence.subject.starts_with("std::")
             ? mark_for_device(*callee, "a function that")
             : about(name, evidence.place());
}

void check_atomic_add(const Project& project, Findings& findings) {
  for (const auto& [file, function] : project.functions("atomicAdd")) {
    // The host's pass takes an undefined __CUDA_ARCH__ for 0.
    const bool is_badly_guarded = matches(
        file->line(function->line - 1),
        R"(^\s*#\s*if[\s(]*(!\s*defined[\s(]*__CUDA_ARCH__[\s)]*\|\|[\s(]*)?__CUDA_ARCH__\s*<\s*600[\s)]*$)");
    if (function->has_body && function->owner.empty() && !function->is_template &&
        (function->condition.holds_in_cuda() || is_badly_guarded) &&
        function->parameters.size() == 2 &&
        matches(function->parameters[0].type, R"(^double\s*\*$)")) {
      findings.push_back(about("atomicAdd", {file, function->line}));
    }
  }
}

void check_device_launches(const Project& project, Findings& findings) {
  for (const SourceFile& file : project.files()) {
    for (const Mention& launch :
         only_if(file.kind == FileKind::cuda && !file.is_included, file.outline.launches)) {
      const auto around =
          std::ranges::upper_bound(file.outline.functions, launch.line, {}, &Function::line);
      if (around != file.outline.functions.begin() && !around[-1].is_host &&
          launch.line <= around[-1].last_line &&
          (around[-1].line < launch.line || around - 1 == file.outline.functions.begin() ||
           around[-2].last_line < launch.line) &&
          launch.condition.holds_in_cuda() && project.compile_place(&file).file != nullptr) {
        findings.push_back(
            {project.compile_place(&file),
             fmt::format("{} launches {} from the device, which needs separable compilation",
                         around[-1].text, launch.text)});
      }
    }
  }
}

void check_separable(const Project& project, Findings& findings) {
  if (project.build_mentions(separable_flags)) {
    return;
  }
  check_device_launches(project, findings);
  for_each_device_call(project, [&](const SourceFile& file, const Function& /*caller*/,
                                    const Mention& call, bool /*is_scoped*/) {
    const SourceFile* home = nullptr;
    for (const auto& [other, function] : project.functions(call.text)) {
      if (function->has_body && (other == &file || other->kind != FileKind::cuda ||
                                 other->is_included || function->is_local || function->is_kernel)) {
        return;
      }
      home = function->has_body && function->is_device ? other : home;
    }
    const std::vector<const SourceFile*> visible =
        home != nullptr ? reach(file) : std::vector<const SourceFile*>();
    if (!file.is_included &&
        std::ranges::any_of(project.functions(call.text), [&](const Definition& one) {
          return std::ranges::find(visible, one.file) != visible.end();
        })) {
      const Place place = project.compile_place(&file);
      findings.push_back({place.file != nullptr ? place : Place{&file, call.line},
                          fmt::format("{} calls the device function {}, which is defined in {}",
                                      file.path, call.text, home->path),
                          {},
                          place.file != nullptr,
                          std::string(call.text)});
    }
  });
}

std::optional<Finding> explain_separable(const Evidence& evidence) {
  const Project& project = evidence.project;
  if (evidence.message.symbol.empty()) {
    return Finding{project.compile_place(evidence.place().file),
                   "device code launches a kernel, which needs separable compilation"};
  }
  const std::string name = function_name(evidence.message.symbol);
  const std::vector<Definition>& known = project.functions(name);
  const bool is_defined_nowhere =
      !known.empty() &&
      std::ranges::none_of(known, [](const Definition& one) { return one.function->has_body; });
  return is_defined_nowhere ? std::nullopt
                            : std::optional(about(name, project.compile_place(nullptr)));
}

/// The first kernel, device function or variable that a header defines for all to see.
std::optional<Mention> shared_definition(const Project& project, const SourceFile& header) {
  for (const Mention& variable : header.outline.device_variables) {
    if (variable.condition.holds_in_cuda() &&
        project.build_mentions(R"(-rdc[ =]+true|-dc\b|SEPARABLE_COMPILATION\s+(ON|TRUE))")) {
      return variable;
    }
  }
  const auto function = std::ranges::find_if(header.outline.functions, [](const Function& one) {
    return one.is_device && one.has_body && !one.is_local && !one.is_template && !one.has_macro &&
           one.condition.holds_in_cuda();
  });
  return function != header.outline.functions.end() ? std::optional<Mention>(*function)
                                                    : std::nullopt;
}

/// Sets of sources that are linked together.
std::vector<std::vector<const SourceFile*>> programs_of(const Project& project) {
  std::vector<std::vector<const SourceFile*>> programs;
  for (const Invocation& command : project.invocations()) {
    programs.emplace_back();
    for (const Linked& one : command.links() && command.lacks("muldefs|multiple-definition")
                                 ? project.linked_by(command)
                                 : std::vector<Linked>()) {
      programs.back().push_back(one.source);
    }
  }
  const bool has_build = std::ranges::any_of(project.files(), &SourceFile::is_build_file);
  std::map<std::string, std::vector<const SourceFile*>> groups;
  for (const SourceFile& file : project.files()) {
    const Place listing = project.cmake_listing(file);
    if (file.kind == FileKind::cuda && !file.is_included &&
        (!has_build ||
         (listing.file != nullptr && matches(listing.file->line(listing.line), "(?i)add_")))) {
      groups[has_build ? fmt::format("{}:{}", listing.path(), listing.line)
                       : file.folder().string()]
          .push_back(&file);
    }
  }
  for (const auto& [name, group] : groups) {
    if (std::ranges::count_if(
            group, [](const SourceFile* file) { return file->outline.has_main(); }) < 2) {
      programs.push_back(group);
    }
  }
  return programs;
}

void check_definitions_in_headers(const Project& project, Findings& findings) {
  for (const std::vector<const SourceFile*>& program : programs_of(project)) {
    std::map<const SourceFile*, const SourceFile*> first_user;
    for (const SourceFile* source : program) {
      for (const SourceFile* header :
           source->kind == FileKind::cuda
               ? reach(*source,
                       [](const Include& include) { return include.condition.holds_in_cuda(); })
               : std::vector<const SourceFile*>()) {
        const SourceFile* const first = first_user.try_emplace(header, source).first->second;
        if (const std::optional<Mention> definition =
                first != source ? shared_definition(project, *header) : std::nullopt) {
          findings.push_back(
              {{header, definition->line},
               fmt::format("{} is defined in {}, so both {} and {} have a copy", definition->text,
                           header->path, first->path, source->path),
               {},
               true,
               std::string(definition->text)});
        }
      }
    }
  }
}

std::optional<Finding> explain_definition_in_header(const Evidence& evidence) {
  const std::string name = function_name(evidence.message.symbol);
  for (const auto& [file, function] : evidence.project.functions(name)) {
    if (function->has_body && file->is_included && (function->is_device || function->has_macro)) {
      return about(name, {file, function->line});
    }
  }
  for (const SourceFile& file : evidence.project.files()) {
    if (const auto variable =
            std::ranges::find(file.outline.device_variables, name, &Mention::text);
        file.is_included && variable != file.outline.device_variables.end()) {
      return about(name, {&file, variable->line});
    }
  }
  const bool is_device_code =
      matches(evidence.message.text, "nvlink|__device_stub__") && !evidence.project.has_code();
  return name != "main" && !name.starts_with("__cuda") && (is_device_code || evidence.may_presume())
             ? std::optional(about(name, {}))
             : std::nullopt;
}

}  // namespace

std::vector<Cause> device_code_causes() {
  return {
      {.id = "atomicadd-redefined",
       .summary = "this atomicAdd for doubles clashes with the built-in one",
       .why = "GPUs have had it since architecture 60, and older code carries its own.",
       .fix = "delete it, or put it under this line\n#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < "
              "600",
       .sign =
           R"(atomicAdd\(double ?\*, double\).*already been defined|redefinition of '(?:double )?atomicAdd)",
       .check = check_atomic_add},
      {.id = "host-call-from-device",
       .summary = "device code calls {0}, which is compiled only for the host",
       .why = "A function exists on the GPU only if it is marked __device__.",
       .fix = "mark it __host__ __device__ if it is yours; for a constexpr library function pass "
              "--expt-relaxed-constexpr; otherwise call it on the host",
       .sign =
           R"re(calling a (?:constexpr )?(?:__host__|host) function ?\(["'](.+?)["']\) from a|reference to __host__ function '(.+?)' in)re",
       .explain = explain_host_call,
       .check = check_host_calls},
      {.id = "rdc-missing",
       .summary = "device code calls {0}, which is defined in another file",
       .why = "Unless told otherwise, nvcc finishes each file's device code by itself.",
       .fix = "compile both files with -rdc=true and link with nvcc; in CMake, use "
              "cuweld_use_cuda(TARGET SEPARABLE) or CUDA_SEPARABLE_COMPILATION",
       .sign = "Unresolved extern|requires separate compilation mode",
       .explain = explain_separable,
       .check = check_separable},
      {.id = "device-definition-in-header",
       .summary = "{0} is defined in a header that several .cu files include",
       .why = "Each file that includes it gets a copy, and the linker finds them all.",
       .fix = "make a kernel static and a device function inline, or move the body to one .cu file "
              "and leave a declaration",
       .sign = ".",
       .kind = Message::Kind::duplicate_symbol,
       .explain = explain_definition_in_header,
       .check = check_definitions_in_headers},
  };
}

}  // namespace cuweld

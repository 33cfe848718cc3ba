// What newer toolkits no longer have.

#include <algorithm>
#include <array>

#include "diagnose/catalogue.hpp"
#include "diagnose/causes/changed_calls.hpp"

namespace cuweld {
namespace {

struct RemovedName {
  std::string_view name;
  int removed_in;
  /// If it is one word, putting it in the name's place is all that is needed.
  std::string_view replacement;
};

constexpr std::array removed_names = std::to_array<RemovedName>({
    {"cudaThreadSynchronize", 13, "cudaDeviceSynchronize"},
    {"cudaThreadExit", 13, "cudaDeviceReset"},
    {"cudaThreadSetLimit", 13, "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", 13, "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", 13, "cudaDeviceSetCacheConfig"},
    {"cudaThreadGetCacheConfig", 13, "cudaDeviceGetCacheConfig"},
    {"cudaConfigureCall", 10, "cudaLaunchKernel(kernel, grid, block, arguments, shared, stream)"},
    {"cudaSetupArgument", 10, "cudaLaunchKernel(kernel, grid, block, arguments, shared, stream)"},
    {"cudaLaunch", 10, "cudaLaunchKernel(kernel, grid, block, arguments, shared, stream)"},
    {"cudaProfilerInitialize", 12, "the profiler's own options"},
    {"cudaSetDoubleForDevice", 13, "nothing: remove the call"},
    {"cudaSetDoubleForHost", 13, "nothing: remove the call"},
    {"cudaLaunchCooperativeKernelMultiDevice", 13,
     "one cudaLaunchCooperativeKernel for each device"},
    {"clockRate", 13, "cudaDeviceGetAttribute(&value, cudaDevAttrClockRate, device)"},
    {"memoryClockRate", 13, "cudaDeviceGetAttribute(&value, cudaDevAttrMemoryClockRate, device)"},
    {"deviceOverlap", 13, "asyncEngineCount > 0"},
    {"kernelExecTimeoutEnabled", 13,
     "cudaDeviceGetAttribute(&value, cudaDevAttrKernelExecTimeout, device)"},
    {"computeMode", 13, "cudaDeviceGetAttribute(&value, cudaDevAttrComputeMode, device)"},
    {"maxTexture1DLinear", 13, "cudaDeviceGetTexture1DLinearMaxWidth(&value, &format, device)"},
    {"singleToDoublePrecisionPerfRatio", 13,
     "cudaDeviceGetAttribute(&value, cudaDevAttrSingleToDoublePrecisionPerfRatio, device)"},
    {"cooperativeMultiDeviceLaunch", 13, "nothing: that kind of launch is gone"},
    {"__shfl", 13, "__shfl_sync(mask, ...), with the mask of the lanes that take part"},
    {"__shfl_up", 13, "__shfl_up_sync(mask, ...), with the mask of the lanes that take part"},
    {"__shfl_down", 13, "__shfl_down_sync(mask, ...), with the mask of the lanes that take part"},
    {"__shfl_xor", 13, "__shfl_xor_sync(mask, ...), with the mask of the lanes that take part"},
    {"__ballot", 13, "__ballot_sync(mask, ...), with the mask of the lanes that take part"},
    {"__any", 13, "__any_sync(mask, ...), with the mask of the lanes that take part"},
    {"__all", 13, "__all_sync(mask, ...), with the mask of the lanes that take part"},
});

const RemovedName* find_removed(std::string_view name) {
  const auto* const found = std::ranges::find(removed_names, name, &RemovedName::name);
  return found != removed_names.end() ? found : nullptr;
}

Finding describe(const RemovedName& removed, Place place) {
  return {std::move(place), fmt::format("CUDA {} removed {}", removed.removed_in, removed.name),
          fmt::format("use {}", removed.replacement), true, std::string(removed.name)};
}

void check_removed_names(const Project& project, Findings& findings) {
  for (const SourceFile& file : project.files()) {
    for (const Mention& word : file.outline.cuda_words) {
      const RemovedName* const removed = find_removed(word.text);
      if (removed == nullptr || word.condition.checks_version || project.declares(word.text)) {
        continue;
      }
      if (!word.text.starts_with("cuda") &&
          !contains(file.text(), word.text.starts_with('_') ? "__device__" : "cudaDeviceProp") &&
          !(word.text.starts_with('_') && file.kind == FileKind::cuda)) {
        continue;
      }
      Finding& finding = findings.emplace_back(describe(*removed, {&file, word.line}));
      finding.is_error = !word.condition.is_uncertain;
      if (!contains(removed->replacement, " ")) {
        finding.piece = word.text;
        finding.replacement = removed->replacement;
      }
    }
  }
}

std::optional<Finding> explain_removed_name(const Evidence& evidence) {
  const std::string& text = evidence.message.text;
  if (const Match instruction = search(text, "Instruction '(shfl|vote)' without")) {
    return describe(*find_removed(instruction[1] == "shfl" ? "__shfl" : "__ballot"),
                    evidence.place());
  }
  if (std::optional<Finding> changed = explain_changed_call(evidence)) {
    return changed;
  }
  // GCC's suggestion comes after the semicolon.
  for (const Match& word :
       pattern(R"(\w+)").find_all(std::string_view(text).substr(0, text.find("; ")))) {
    const RemovedName* const removed = find_removed(word.view(0));
    if (removed != nullptr &&
        (matches(word.view(0), "^(cuda|__)") || contains(text, "cudaDeviceProp"))) {
      // Where a macro hides it, the macro is what must change.
      Findings found;
      if (const Place place = evidence.place();
          place.file != nullptr && !contains(place.file->line(place.line), word.view(0))) {
        check_removed_names(evidence.project, found);
      }
      if (const auto same = std::ranges::find(found, word[0], &Finding::subject);
          same != found.end()) {
        return *same;
      }
      return describe(*removed, evidence.place());
    }
  }
  return std::nullopt;
}

void check_texture_references(const Project& project, Findings& findings) {
  for (const SourceFile& file : project.files()) {
    for (const Mention& texture : file.outline.texture_references) {
      if (!texture.condition.checks_version && !project.declares("texture") &&
          (file.kind == FileKind::cuda || contains(file.text(), "cuda") ||
           file.path.ends_with(".cuh"))) {
        findings.push_back(
            about(texture.text, {&file, texture.line}, !texture.condition.is_uncertain));
      }
    }
  }
}

constexpr std::string_view samples_headers =
    R"(^(?:.*/)?(cutil\w*\.h|cuda_?util\w*\.h|shr(?:Utils|QATest)\.h|sdkHelper\.h|helper_(?:cuda\w*|functions|math|timer|string|image|gl)\.h)$)";

/// A relative path that leads nowhere is what a sample has after it was moved.
bool may_have_samples_folder(const Project& project) {
  const Place place = project.in_build_files(R"((?i)samples|common/inc|\bsdk|_sdk|/Common\b)");
  const Match relative = search(place.file != nullptr ? place.file->line(place.line) : "",
                                R"((?<![^\s(I"=])(?:\.\./)+(?i:common)[\w/]*)");
  return place.file != nullptr &&
         (!relative || fs::exists(project.root() / place.file->folder() / relative[0]));
}

void check_samples_headers(const Project& project, Findings& findings) {
  for (const SourceFile& file : project.files()) {
    for (std::size_t i = 0; i < file.included.size(); ++i) {
      const Include& include = file.outline.includes[i];
      if (file.included[i] == nullptr && matches(include.text, samples_headers) &&
          matches(include.text, "cutil|shr|sdk|helper_") &&
          project.nearest_to(include.text) == nullptr &&
          (matches(include.text, "cuda|timer|inline") || project.uses_cuda()) &&
          !may_have_samples_folder(project)) {
        // With no build file to read, nothing says that its folder is not on the search path.
        findings.push_back(
            about(include.text, {&file, include.line},
                  !include.condition.is_uncertain && project.compile_place(&file).file != nullptr));
      }
    }
  }
}

}  // namespace

std::vector<Cause> removed_causes() {
  return {
      {.id = "texture-reference-removed",
       .summary = "'{0}' belongs to texture and surface references, which CUDA 12 removed",
       .why = "Textures are now objects that the host creates and passes to a kernel.",
       .fix = "make a cudaTextureObject_t with cudaCreateTextureObject, pass it as an argument, "
              "and read it with tex1Dfetch<T> or tex2D<T>; `cuweld new DIR --sample image-filter` "
              "shows how",
       .sign =
           R"re(\b(texture|surface)['"]? (?:is not a template|does not name a type)|(?:no template named|identifier) ['"](texture|surface)['"]|['"](cuda(?:Bind|Unbind)(?:Texture|Surface)\w*|textureReference)['"])re",
       .explain =
           [](const Evidence& e) {
             return e.subject.starts_with("cuda") ||
                            matches(e.source_line() + e.message.text,
                                    R"((texture|surface)\s*<|not a template|textureRef)")
                        ? std::optional(about(e.subject, e.place()))
                        : std::nullopt;
           },
       .check = check_texture_references},
      {.id = "removed-runtime-api",
       .summary = "this toolkit has removed {0}",
       .why = "CUDA 13 dropped the cudaThread functions, several fields of cudaDeviceProp, and "
              "warp calls without _sync, and changed the parameters of a few functions. The name "
              "that GCC suggests is often wrong.",
       .fix = "use its replacement; cuweld check --fix renames those that are certain",
       .sign = "cuda[TCSLP]|cu(?:da)?(?:Mem|Graph|Ctx)|CU(?:mem|ctx)|too few arguments|"
               "cudaDeviceProp|__shfl|__ballot|__any|__all|Instruction '",
       .explain = explain_removed_name,
       .check =
           [](const Project& project, Findings& findings) {
             check_removed_names(project, findings);
             check_changed_calls(project, findings);
           }},
      {.id = "samples-header-missing",
       .summary = "{0} is part of NVIDIA's samples, not of the toolkit",
       .why = "cutil.h went with CUDA 5, and the helper headers left the toolkit with CUDA 11.6.",
       .fix = "remove the #include and check errors with a macro of your own, or copy the header "
              "from the Common folder of NVIDIA's cuda-samples",
       .sign =
           R"((?:: |['"])(cutil\w*\.h|shr(?:Utils|QATest)\.h|sdkHelper\.h|helper_(?:cuda\w*|functions|math|timer|string|image|gl)\.h)(?: ?[:'"])(?!\d)|find(?: library)? -l(cutil\w*))",
       .check = check_samples_headers,
       .example = "helper_cuda.h"},
  };
}

}  // namespace cuweld

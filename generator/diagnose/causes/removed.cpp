// What newer toolkits no longer have.

#include <algorithm>

#include "cuda/releases.hpp"
#include "diagnose/catalogue.hpp"
#include "diagnose/causes/changed_calls.hpp"

namespace cuweld {
namespace {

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

/// The headers of the old SDK, and those that took their place in the samples.
constexpr std::string_view samples_headers =
    R"((?:cutil\w*|shr(?:Utils|QATest)|sdkHelper)\.h|)"
    R"(helper_(?:cuda\w*|functions|math|timer|string|image|gl)\.h)";

/// A relative path that leads nowhere is what a sample has after it was moved.
bool may_be_samples_folder(const Project& project, const Flag& flag) {
  const bool is_path = flag.role == Role::include_folder ||
                       flag.role == Role::system_include_folder || flag.role == Role::input;
  if (!is_path || language_by_name(flag.value) ||
      !matches(flag.value, R"((?i)samples|common/inc|\bsdk|_sdk|/Common\b)")) {
    return false;
  }
  // A flag that belongs to no step has its path as it was written.
  const fs::path written_in = flag.place.is_in_tree() ? flag.place.file->folder() : fs::path();
  return !flag.value.starts_with("../") || fs::exists(project.root() / flag.value) ||
         fs::exists(project.root() / written_in / flag.value);
}

void check_samples_headers(const Project& project, Findings& findings) {
  const Pattern name(fmt::format("(?:^|/)(?:{})$", samples_headers));
  const RareFlag folder(project,
                        [&](const Flag& flag) { return may_be_samples_folder(project, flag); });
  for (const SourceFile& file : project.files()) {
    for (std::size_t i = 0; i < file.included.size(); ++i) {
      const Include& include = file.outline.includes[i];
      if (file.included[i] != nullptr || !name.find(include.text) ||
          project.nearest_to(include.text) != nullptr ||
          !(matches(include.text, "cuda|timer|inline") || project.uses_cuda())) {
        continue;
      }
      if (const Verdict is_absent = folder.is_absent_for(file)) {
        // With no build file to read, nothing says that its folder is not on the search path.
        const bool is_error =
            !include.condition.is_uncertain && compile_place(project, &file).is_in_tree();
        findings.push_back(
            unless(is_absent.doubt, about(include.text, {&file, include.line}, is_error)));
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
       .signs =
           {
               {R"(\b(texture|surface)['"]? (?:is not a template|does not name a type))",
                "error: texture is not a template"},
               {R"((?:no template named|identifier) ['"](texture|surface)['"])",
                "error: no template named 'texture'"},
               {R"(['"](cuda(?:Bind|Unbind)(?:Texture|Surface)\w*|textureReference)['"])",
                R"(identifier "cudaBindTexture" is undefined)"},
           },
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
       .signs =
           {
               {"cuda[TCSLP]", R"(identifier "cudaThreadExit" is undefined)"},
               {"cudaDeviceProp", R"(class "cudaDeviceProp" has no member "clockRate")"},
               {"cu(?:da)?(?:Mem|Graph|Ctx)|CU(?:mem|ctx)",
                R"(cannot convert from "int" to "cudaMemLocation")"},
               {"too few arguments", "error: too few arguments in function call"},
               {"__shfl|__ballot|__any|__all", R"(identifier "__shfl" is undefined)"},
               {"Instruction '", "Instruction 'shfl' without '.sync' is not supported"},
           },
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
       .signs =
           {
               {fmt::format(R"((?:: |['"])({})(?: ?[:'"])(?!\d))", samples_headers),
                "fatal error: helper_cuda.h: No such file or directory"},
               {R"(find(?: library)? -l(cutil\w*))", "ld: cannot find -lcutil_x86_64"},
           },
       .check = check_samples_headers,
       .example = "helper_cuda.h"},
  };
}

}  // namespace cuweld

#include "diagnose/repairs/old_libraries.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/old_sources.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/repairs/added_lines.hpp"
#include "diagnose/repairs/old_libpng.hpp"

namespace cuweld {
namespace {

void check_nvtx_includes(const SourceFile& file, Findings& findings) {
  const std::vector<Include>& includes = file.outline.includes;
  // Such a file already chooses between the old header and the new.
  if (std::ranges::any_of(includes,
                          [](const Include& one) { return one.text.starts_with("nvtx3"); })) {
    return;
  }
  for (std::size_t i = 0; i < includes.size(); ++i) {
    const Include& include = includes[i];
    if (file.included[i] == nullptr && !include.condition.checks_version &&
        matches(include.text, R"(^nvToolsExt(|Cuda|CudaRt|OpenCL|Sync)\.h$)")) {
      const std::string header = "nvtx3/" + std::string(include.text);
      Finding& finding = findings.emplace_back(about(include.text, {&file, include.line}, false));
      finding.message = fmt::format("since CUDA 12.9, {} is only in nvtx3/", include.text);
      finding.fix =
          fmt::format("include <{}>, which needs no library, or run cuweld check --fix", header);
      finding.repair.edits = {{&file, include.text, header}};
    }
  }
}

/// Finds `struct Square : thrust::unary_function<float, float> {`. That base had only typedefs,
/// which Thrust has long done without.
void check_bases_of_functors(const SourceFile& file, Findings& findings) {
  if (!matches(file.text(), "(un|bin)ary_function") ||
      matches(file.text(), "argument_type|result_type")) {
    return;
  }
  const ConditionalCode code(file.text());
  const Tokens& tokens = code.tokens();
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != "thrust" || !tokens.is_any(at + 2, "unary_function binary_function")) {
      continue;
    }
    const Index colon = at - (tokens[at - 1] == "public" ? 2 : 1);
    const Index last = tokens.angle_partner(at + 3);
    if (tokens[colon] != ":" || tokens[last + 1] != "{" ||
        code.at_line(tokens[at].line).checks_version) {
      continue;
    }
    const std::string name = tokens.text({at, at + 3});
    Finding& finding = findings.emplace_back(about(name, {&file, tokens[at].line}, false));
    finding.message = fmt::format("CUDA 13 removed {}", name);
    finding.fix = "remove this base class, which Thrust does not need, or run cuweld check --fix";
    const std::string_view before = tokens[colon - 1].text;
    const std::string_view base(before.data() + before.size(), tokens[last].text.data() + 1);
    finding.repair.edits = {{&file, base, ""}};
  }
}

bool calls_cublas(const Unit& unit) {
  const auto is_routine = [](const NameUse& use) {
    return use.form == NameUse::Form::call && matches(use.name, "^cublas[SDCZI][a-z]");
  };
  return std::ranges::any_of(unit.files, [&](const UnitFile& one) {
    return std::ranges::any_of(one.names->uses, is_routine);
  });
}

/// The includes of cublas.h that meet cublas_v2.h, and that no other source needs, by file.
std::map<std::string, OutsideInclude> legacy_cublas_beside_v2(const Units& units) {
  const auto brings_v2 = [](const OutsideInclude& one) {
    return one.is_certain && is_any_of(one.header, {"cublas_v2.h", "cublasXt.h", "cusolverDn.h"});
  };
  std::map<std::string, OutsideInclude> beside;
  std::set<std::string> alone;
  for (const SourceFile* const source : units.built_sources()) {
    const Unit unit = units.unit_of(*source);
    for (const OutsideInclude& one : unit.outside) {
      if (one.header != "cublas.h" || !one.is_certain) {
        continue;
      }
      if (std::ranges::any_of(unit.outside, brings_v2)) {
        beside.try_emplace(one.file->path, one);
      } else if (calls_cublas(unit)) {
        alone.insert(one.file->path);
      }
    }
  }
  std::erase_if(beside, [&](const auto& entry) { return alone.contains(entry.first); });
  return beside;
}

/// The two headers now refuse to be in one source. Where both were, the newer one's macros took
/// over every routine, so only the few functions that it lacks tie a source to the older.
void check_both_cublas_headers(OldSources& sources, Findings& findings) {
  if (!any_mentions(sources.code_files(), "cublas.h")) {
    return;
  }
  for (const auto& [path, legacy] : legacy_cublas_beside_v2(sources.tree().units())) {
    const SourceFile& file = *legacy.file;
    Finding& finding =
        findings.emplace_back(about(legacy.include->text, {&file, legacy.include->line}, false));
    finding.message = "cublas.h can no longer be included together with cublas_v2.h";
    finding.fix = "keep only cublas_v2.h, with cublasCreate and cudaMalloc";
    const Words only_legacy = {"cublasInit", "cublasShutdown", "cublasAlloc",
                               "cublasFree", "cublasGetError", "cublasSetKernelStream"};
    const Files& companions = sources.companions_of(file);
    if (!sources.find(only_legacy, companions).empty()) {
      continue;
    }
    // cublas.h brought the runtime's header too.
    finding.repair.edits = {{&file, legacy.include->text, "cuda_runtime.h"}};
    if (std::ranges::count(file.outline.includes, "cublas_v2.h", &Include::text) == 0) {
      const std::string_view line = text_of_directive(file, *legacy.include);
      finding.repair.edits.push_back(insertion_after(file, line, "\n#include <cublas_v2.h>"));
    }
    for (const Spot& type : sources.find({"cublasStatus"}, companions)) {
      if (type.tokens().is_word(type.at + 1)) {
        finding.repair.edits.push_back(type.replaced_by("cublasStatus_t"));
      }
    }
  }
}

}  // namespace

void check_old_libraries(OldSources& sources, Findings& findings) {
  const Project& project = sources.tree();
  check_both_cublas_headers(sources, findings);
  check_old_libpng(sources, findings);
  check_added_lines(project.units(), findings);
  const bool carries_thrust = project.nearest_to("thrust/device_vector.h") != nullptr;
  for (const SourceFile* const file : sources.code_files()) {
    check_nvtx_includes(*file, findings);
    if (!carries_thrust) {
      check_bases_of_functors(*file, findings);
    }
  }
}

}  // namespace cuweld

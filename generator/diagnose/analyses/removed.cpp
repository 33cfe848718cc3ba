// What newer toolkits no longer have.

#include <algorithm>

#include "cuda/removed_names.hpp"
#include "diagnose/analyses/changed_calls.hpp"
#include "diagnose/analyses/missing_samples.hpp"
#include "diagnose/analyses/texture_references.hpp"
#include "diagnose/analyses/unknown_names.hpp"
#include "diagnose/analysis.hpp"
#include "diagnose/repairs/changed_parameters.hpp"
#include "diagnose/repairs/old_libraries.hpp"
#include "diagnose/repairs/opencv_code.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "diagnose/unused_headers.hpp"

namespace cuweld {
namespace {

void check_removed_api(const Project& project, Findings& findings) {
  OldSources sources(project);
  for (const auto find :
       {find_removed_functions, find_removed_fields, find_removed_headers, find_removed_cases,
        find_warp_calls, find_warp_instructions, find_symbol_strings, find_version_macro}) {
    find(sources, findings);
  }
  for (const Spot& call : calls_with_old_arguments(sources, sources.code_files())) {
    findings.push_back(describe_change(call));
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& one) {
    return std::pair(std::string_view(one.place.file->path), one.place.line);
  });
  soften_in_unused_headers(project, findings);
}

void check_removed_library_api(const Project& project, Findings& findings) {
  OldSources sources(project);
  find_removed_library_cases(sources, findings);
  soften_in_unused_headers(project, findings);
  check_old_libraries(sources, findings);
  find_library_names(sources, findings);
  check_opencv_code(project, findings);
}

std::optional<Finding> explain_removed_name(const Evidence& evidence) {
  const RemovedName* const removed = removed_name_in(evidence.message);
  if (removed == nullptr) {
    return explain_changed_call(evidence);
  }
  // Where a macro hides it, the macro is what must change.
  Findings found;
  const Place place = evidence.place();
  if (place.file != nullptr && !contains(place.file->line(place.line), removed->name)) {
    check_removed_api(evidence.project, found);
  }
  const auto same = std::ranges::find(found, removed->name, &Finding::subject);
  return same != found.end() ? *same : describe_removal(*removed, place);
}

}  // namespace

std::vector<Analysis> removed_analyses() {
  return {
      {.id = "texture-reference-removed", .check = check_texture_references},
      {.id = "removed-runtime-api", .recognise = explain_removed_name, .check = check_removed_api},
      {.id = "removed-library-api",
       .recognise = explain_removed_from_library,
       .check = check_removed_library_api,
       .has_many_subjects = true},
      {.id = "samples-header-missing", .check = check_samples_headers},
  };
}

}  // namespace cuweld

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/reading/reading_order.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view runtime_header = "cuda_runtime.h";

bool has_runtime_header(const SourceFile& file) {
  return file.kind == FileKind::cuda ||
         std::ranges::any_of(file.outline.includes, [](const Include& include) {
           return include.text == runtime_header && include.condition.holds_in_c();
         });
}

Finding finding_of_header(const OldFile& old_file, const Include& include) {
  const SourceFile& file = old_file.file();
  Finding finding = {.place = {&file, include.line},
                     .message = fmt::format("the toolkit no longer has {}", include.text),
                     .is_error = old_file.is_sure_to_compile(include.line),
                     .subject = std::string(include.text)};
  if (has_runtime_header(file)) {
    finding.fix = fmt::format("remove the line, since {} has what is left of it", runtime_header);
    finding.repair.retired_includes = {{&file, &include, false}};
  } else {
    finding.fix = fmt::format("include {} in its place", runtime_header);
    finding.repair.edits = {{&file, include.text, std::string(runtime_header)}};
  }
  return finding;
}

/// CUDA 13 still has these, but only nvcc can read them.
bool is_only_for_nvcc(std::string_view header) {
  return matches(header, R"(^(crt/)?(device|math|common)_functions\.h$)");
}

/// Null if no C++ source that a host compiler builds has this #include.
const SourceFile* host_source_with(OldSources& sources, const SourceFile& file,
                                   const Include& include) {
  if (sources.read(file).compiled_at(include.line).in[Compiled::host_compiler] == Presence::never) {
    return nullptr;
  }
  const IncludeFilter is_for_host = [](const Include& one) { return !one.condition.needs_nvcc; };
  const Files& files = sources.companions_of(file);
  const auto found = std::ranges::find_if(files, [&](const SourceFile* source) {
    return source->kind == FileKind::cxx && sources.tree().is_host_source(*source) &&
           has_item(reach(*source, is_for_host), &file);
  });
  return found != files.end() ? *found : nullptr;
}

Finding finding_of_nvcc_header(const SourceFile& file, const Include& include,
                               const SourceFile& source) {
  // nvcc includes these by itself, so only what they gave the host compiler needs replacing.
  const std::string_view header =
      include.text.ends_with("math_functions.h") ? "math.h" : runtime_header;
  return {.place = {&file, include.line},
          .message = fmt::format("only nvcc can now read {}, but {} includes it", include.text,
                                 source.path),
          .fix = fmt::format("include {} in its place", header),
          .is_error = false,
          .subject = std::string(include.text),
          .repair = {.edits = {{&file, include.with_brackets(), fmt::format("<{}>", header)}}}};
}

/// Before C++ had a standard, these headers ended in .h, and their names were in no namespace.
bool is_from_before_standard(std::string_view header) {
  return matches(header, R"(^(?:[iof]stream|iostream|iomanip|strstream)\.h$)");
}

Finding finding_of_early_header(const SourceFile& file, const Include& include) {
  const std::string_view header = include.text.substr(0, include.text.size() - 2);
  const std::string_view line = text_of_directive(file, include);
  return {.place = {&file, include.line},
          .message = fmt::format("compilers no longer have {}", include.text),
          .fix = fmt::format("include <{}> in its place, and use namespace std", header),
          .is_error = false,
          .subject = std::string(include.text),
          .repair = {.edits = {{&file, include.with_brackets(), fmt::format("<{}>", header)},
                               insertion_after(file, line, "\nusing namespace std;")}}};
}

/// GCC keeps SGI's hash tables in a namespace of its own, with a hash that is not that of std.
Finding finding_of_hash_header(OldSources& sources, const SourceFile& file,
                               const Include& include) {
  const std::string_view table = include.text.substr(0, include.text.size() - 2);
  Finding finding = {.place = {&file, include.line},
                     .message = fmt::format("compilers no longer have {}", include.text),
                     .fix = fmt::format("include <ext/{0}>, and use __gnu_cxx::{0}", table),
                     .is_error = false,
                     .subject = std::string(include.text)};
  finding.repair.edits = {{&file, text_of_directive(file, include),
                           fmt::format("#include <ext/{0}>\nusing __gnu_cxx::{0};", table)}};
  for (const Spot& hash : sources.find({"hash"}, sources.companions_of(file))) {
    const Tokens& tokens = hash.tokens();
    if (tokens.may_open_angle(hash.at + 1) && tokens.angle_partner(hash.at + 1) != hash.at + 1 &&
        tokens.is_any(hash.at - 1, ", <")) {
      finding.repair.edits.push_back(hash.preceded_by("__gnu_cxx::"));
    }
  }
  return finding;
}

void check_include(OldSources& sources, const SourceFile& file, const Include& include,
                   Findings& findings) {
  if (is_removed_runtime_header(include.text)) {
    if (sources.read(file).compiled_at(include.line).at_all()) {
      findings.push_back(finding_of_header(sources.read(file), include));
    }
  } else if (is_from_before_standard(include.text) && !include.condition.is_uncertain) {
    findings.push_back(finding_of_early_header(file, include));
  } else if (is_listed(include.text, "hash_map.h hash_set.h") && include.is_angled &&
             !include.condition.is_uncertain) {
    findings.push_back(finding_of_hash_header(sources, file, include));
  } else if (is_only_for_nvcc(include.text)) {
    if (const SourceFile* const source = host_source_with(sources, file, include)) {
      findings.push_back(finding_of_nvcc_header(file, include, *source));
    }
  }
}

}  // namespace

void find_removed_headers(OldSources& sources, Findings& findings) {
  for (const SourceFile& file : sources.tree().files()) {
    for (std::size_t i = 0; i < file.included.size(); ++i) {
      if (file.included[i] == nullptr) {
        check_include(sources, file, file.outline.includes[i], findings);
      }
    }
  }
}

}  // namespace cuweld

// Names and headers that Thrust, CUB, cuFFT and cuSPARSE removed, and that have a stand-in.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cuda/removed_from_libraries.hpp"
#include "diagnose/compat_header.hpp"
#include "diagnose/reading/units.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The first word of the qualified name that ends with this one.
Index start_of_qualified(const Spot& name) {
  Index first = name.at;
  while (name.tokens()[first - 1] == "::" &&
         name.tokens().is_any(first - 2, "thrust cub system cuda experimental")) {
    first -= 2;
  }
  return first;
}

/// A project that carries a library, or tests its version, has the names that it needs.
bool has_own_say_on(OldSources& sources, const SourceFile& file, std::string_view library) {
  if (library == "Thrust" || library == "CUB") {
    const std::string_view header = library == "CUB" ? "cub/cub.cuh" : "thrust/device_vector.h";
    if (sources.tree().nearest_to(header) != nullptr) {
      return true;
    }
  }
  return matches(file.text(), "(THRUST|CUB|CCCL)_(MAJOR_)?VERSION");
}

Finding warning_of_removal(const LibraryRemoval& removal, std::string_view name, Place place) {
  return {.place = std::move(place),
          .message = fmt::format("{} removed {}", removal.removed_in, name),
          .fix = fmt::format("use {}; or run cuweld check --fix", removal.replacement),
          .is_error = false,
          .subject = std::string(name)};
}

void find_merged_headers(OldSources& sources, const SourceFile& file, Findings& findings) {
  for (const Include& include : file.outline.includes) {
    const std::string successor(successor_of_header(include.text));
    if (!successor.empty() && !include.condition.checks_version &&
        !has_own_say_on(sources, file, "Thrust")) {
      findings.push_back({.place = {&file, include.line},
                          .message = fmt::format("Thrust no longer has {}", include.text),
                          .fix = fmt::format("include {} in its place", successor),
                          .is_error = false,
                          .subject = std::string(include.text),
                          .repair = {.edits = {{&file, include.text, successor}}}});
    }
  }
}

void find_library_headers(OldSources& sources, const SourceFile& file, Findings& findings) {
  for (std::size_t i = 0; i < file.included.size(); ++i) {
    const Include& include = file.outline.includes[i];
    if (file.included[i] != nullptr || !has_only_stand_ins(include.text) ||
        !sources.read(file).compiled_at(include.line).at_all()) {
      continue;
    }
    const std::optional<LibraryRemoval> removal = find_removed_from_library(include.text);
    if (removal && !has_own_say_on(sources, file, removal->library)) {
      Finding& finding =
          findings.emplace_back(warning_of_removal(*removal, include.text, {&file, include.line}));
      finding.repair.retired_includes = {{&file, &include, false}};
    }
  }
}

/// Thrust's normal distribution began in a namespace of its own.
void find_experimental_distributions(OldSources& sources, const Files& files, Findings& findings) {
  for (const Spot& name : sources.find({"normal_distribution"}, files)) {
    const Tokens& tokens = name.tokens();
    if (tokens[name.at - 2] == "experimental" && tokens.is_any(name.at - 4, "thrust random") &&
        !has_own_say_on(sources, name.file(), "Thrust")) {
      findings.push_back(
          {.place = {&name.file(), name.line()},
           .message = "Thrust's normal_distribution is no longer in the namespace experimental",
           .fix = "leave out experimental::",
           .is_error = false,
           .subject = std::string(name.text()),
           .repair = {.edits = {{&name.file(),
                                 text_through(tokens[name.at - 2], tokens[name.at - 1]), ""}}}});
    }
  }
}

/// cuSPARSE's old routines keep their names, which the header of stand-ins defines.
void find_sparse_routines(OldSources& sources, Findings& findings) {
  Words names;
  for (const CompatPart& part : compat_parts()) {
    if (part.file == "sparse.h") {
      std::ranges::copy_if(part.names, std::back_inserter(names),
                           [](const std::string& name) { return name.starts_with("cusparse"); });
    }
  }
  for (const Spot& call : sources.find(names)) {
    const Files& companions = sources.companions_of(call.file());
    const auto defines_it = [&](const SourceFile* file) {
      return sources.tree().units().names_in(*file).declared.contains(call.text());
    };
    const std::optional<LibraryRemoval> removal = find_removed_from_library(call.text());
    if (!removal || std::ranges::any_of(companions, defines_it)) {
      continue;
    }
    Finding& finding = findings.emplace_back(
        warning_of_removal(*removal, call.text(), {&call.file(), call.line()}));
    finding.repair.uses = {call.use_of(call.text())};
    if (!sources
             .find({"CUSPARSE_MATRIX_TYPE_SYMMETRIC", "CUSPARSE_MATRIX_TYPE_HERMITIAN",
                    "CUSPARSE_MATRIX_TYPE_TRIANGULAR"},
                   companions)
             .empty()) {
      finding.repair.warning =
          "cuSPARSE's stand-ins take only general matrices, and give an error for other types";
    }
  }
}

}  // namespace

void find_library_names(OldSources& sources, Findings& findings) {
  std::set<std::tuple<const SourceFile*, unsigned, std::string>> reported;
  for (const Finding& one : findings) {
    reported.emplace(one.place.file, one.place.line, one.subject);
  }
  find_sparse_routines(sources, findings);
  const Files files = sources.files_matching("thrust|cub[:/]|CUB_|cufft");
  for (const SourceFile* const file : files) {
    find_merged_headers(sources, *file, findings);
    find_library_headers(sources, *file, findings);
  }
  find_experimental_distributions(sources, files, findings);
  for (const Spot& word : sources.find(last_words_with_stand_ins(), files)) {
    const Tokens& tokens = word.tokens();
    const Index first = start_of_qualified(word);
    const std::string name = without_spaces(tokens.text({first, word.at + 1}));
    const LibraryStandIn* const stand_in = find_library_stand_in(name);
    const std::optional<LibraryRemoval> removal = find_removed_from_library(name);
    const bool is_own = first == word.at && (word.is_member() || sources.tree().declares(name));
    if (stand_in == nullptr || !removal || is_own || tokens[first - 1] == "using" ||
        reported.contains({&word.file(), word.line(), name}) ||
        has_own_say_on(sources, word.file(), removal->library)) {
      continue;
    }
    Finding& finding =
        findings.emplace_back(warning_of_removal(*removal, name, {&word.file(), word.line()}));
    finding.repair = {.edits = {{&word.file(), text_through(tokens[first], tokens[word.at]),
                                 std::string(stand_in->stand_in)}},
                      .uses = {word.use_of(stand_in->stand_in)},
                      .warning = std::string(stand_in->warning)};
  }
}

}  // namespace cuweld

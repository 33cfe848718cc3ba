// NVIDIA's old helper headers, which many projects carry, name every status in a switch. No call
// returns a removed one, so its case can go.

#include <fmt/format.h>

#include <algorithm>

#include "cuda/removed_from_libraries.hpp"
#include "diagnose/repairs/removed_api.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Gives the release that removed a constant, or nothing.
using RemovalLookup = std::string (*)(std::string_view constant);

std::string removal_from_driver(std::string_view constant) {
  const RemovedName* const removed = find_removed_for_unknown(constant);
  return removed != nullptr ? fmt::format("CUDA {}", removed->removed_in) : "";
}

std::string removal_from_library(std::string_view constant) {
  const std::optional<LibraryRemoval> removal = find_removed_from_library(constant);
  return removal ? std::string(removal->removed_in) : "";
}

/// The helper headers name a library's constants only where its header has been included.
bool includes_library_of(OldSources& sources, const Spot& constant) {
  const std::string library = to_lower(constant.text().substr(0, constant.text().find('_')));
  const auto is_its_header = [&](const Include& one) { return one.text.starts_with(library); };
  return std::ranges::any_of(sources.companions_of(constant.file()), [&](const SourceFile* file) {
    return std::ranges::any_of(file->outline.includes, is_its_header);
  });
}

/// Whether the statement that ends before `next` leaves the switch in every case.
bool ends_with_jump(const Tokens& tokens, Index next) {
  if (tokens[next - 1] != ";") {
    return false;
  }
  Index first = next - 1;
  while (first > 0 && !tokens.is_any(first - 1, "; { } :")) {
    first = std::min(first - 1, tokens.partner(first - 1));
  }
  return tokens.is_any(first, "return break");
}

/// The label, with its statements unless another label leads to them too.
Span dead_part_of(const Spot& label) {
  const Tokens& tokens = label.tokens();
  const Index statements = label.at + 3;
  const Index next = tokens.find_outside(statements, "case default");
  const bool is_only_way_in = tokens[label.at - 1] == "{" || ends_with_jump(tokens, label.at);
  const bool has_directive = contains(text_through(tokens[label.at], tokens[next - 1]), "#");
  return {label.at, is_only_way_in && !has_directive ? next : statements};
}

/// With the space after it, so that what follows takes its place in the line.
std::string_view text_to_remove(const Spot& label) {
  const Tokens& tokens = label.tokens();
  const Span dead = dead_part_of(label);
  const std::string_view own = text_through(tokens[dead.first], tokens[dead.end - 1]);
  if (!tokens.is_any(dead.end, "case default")) {
    return own;
  }
  const std::string_view wider(own.data(), tokens[dead.end].text.data());
  return trim(wider) == own ? wider : own;
}

void find_cases(OldSources& sources, RemovalLookup release_that_removed, Findings& findings) {
  for (const Spot& label : sources.find({"case"}, sources.files_matching("case CU"))) {
    const Spot constant = label.moved_to(label.at + 1);
    if (!constant.text().starts_with("CU") || label.tokens()[label.at + 2] != ":") {
      continue;
    }
    const std::string release = release_that_removed(constant.text());
    if (release.empty() || sources.tree().declares(constant.text()) ||
        !includes_library_of(sources, constant)) {
      continue;
    }
    Finding& finding = findings.emplace_back(constant.finding(
        fmt::format("{} removed {}", release, constant.text()), "remove its case"));
    finding.repair.edits = {{&label.file(), text_to_remove(label), ""}};
  }
}

}  // namespace

void find_removed_cases(OldSources& sources, Findings& findings) {
  find_cases(sources, removal_from_driver, findings);
}

void find_removed_library_cases(OldSources& sources, Findings& findings) {
  find_cases(sources, removal_from_library, findings);
}

}  // namespace cuweld

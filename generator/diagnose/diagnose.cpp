#include "diagnose/diagnose.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include "diagnose/unknown_commands.hpp"

namespace cuweld {
namespace {

/// By `cuweld: ignore` or `cuweld: ignore[id]` in a comment on the line or alone above it.
bool is_silenced(const Finding& finding) {
  const SourceFile* const file = finding.place.file;
  if (file == nullptr) {
    return false;
  }
  const std::string comment =
      fmt::format(R"((?://|/\*|#|!).*cuweld: ignore(?!\[(?![^\]]*{})))", finding.cause);
  return matches(file->line(finding.place.line), comment) ||
         matches(file->line(finding.place.line - 1), "^\\s*" + comment);
}

/// What `check` finds for a cause, with the likeliest match for a log's finding first.
std::optional<Finding> in_the_files(const Cause& cause, const Finding& from_log,
                                    const Project& project) {
  Findings found;
  if (cause.check != nullptr && from_log.message.empty()) {
    cause.check(project, found);
  }
  std::erase_if(found, [](const Finding& one) { return !one.doubt.empty(); });
  const auto closeness = [&](const Finding& one) {
    const bool same_file = one.place.file == from_log.place.file;
    return std::tuple(!one.subject.empty() && one.subject == from_log.subject,
                      same_file && one.place.line == from_log.place.line, same_file);
  };
  const auto best = std::ranges::max_element(found, {}, closeness);
  return best != found.end() &&
                 (found.size() == 1 || closeness(*best) > std::tuple(false, false, false))
             ? std::optional(*best)
             : std::nullopt;
}

std::optional<Finding> explain_as(const Cause& cause, const std::string& signs,
                                  const Message& message, const Log& log, const Project& project) {
  const bool is_for_symbols = cause.kind != Message::Kind::error;
  if (signs.empty() || (is_for_symbols && cause.kind != message.kind)) {
    return std::nullopt;
  }
  const Match sign = search(is_for_symbols ? message.symbol : message.text, signs);
  if (!sign) {
    return std::nullopt;
  }
  const Evidence evidence{message, log, project, sign.subject()};
  return cause.explain != nullptr ? cause.explain(evidence)
                                  : about(evidence.subject, evidence.place());
}

/// The first cause that fits a message, with what the log alone tells of it.
std::optional<std::pair<const Cause*, Finding>> first_cause(const Message& message, const Log& log,
                                                            const Project& project) {
  static const std::vector<std::string> signs = [] {
    std::vector<std::string> all;
    std::ranges::transform(catalogue(), std::back_inserter(all), any_sign_of);
    return all;
  }();
  if (message.kind == Message::Kind::hint && message.file.empty()) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < signs.size(); ++i) {
    if (std::optional<Finding> finding =
            explain_as(catalogue()[i], signs[i], message, log, project)) {
      return std::pair(&catalogue()[i], std::move(*finding));
    }
  }
  return std::nullopt;
}

}  // namespace

Checked check(const Project& project) {
  Checked all;
  const std::optional<Finding> unbuilt = unbuilt_sources(project);
  const std::optional<Finding> unlinked = unlinked_sources(project);
  std::set<std::tuple<std::string, std::string, unsigned, const char*>> seen;
  for (const Cause& cause : catalogue()) {
    Findings found;
    if (cause.check != nullptr) {
      cause.check(project, found);
    }
    if (cause.needs != Needs::no_command && unbuilt) {
      found.push_back(*unbuilt);
    }
    if (cause.needs == Needs::compile_and_link && unlinked) {
      found.push_back(*unlinked);
    }
    // Of several for one place, the surest is kept.
    std::ranges::stable_sort(
        found, {}, [](const Finding& one) { return std::pair(!one.doubt.empty(), !one.is_error); });
    for (Finding& one : found) {
      if (!seen.emplace(cause.id, one.place.path(), one.place.line, one.piece.data()).second) {
        continue;
      }
      one = completed(cause, std::move(one));
      if (!is_silenced(one)) {
        Findings& list = one.doubt.empty() ? all.findings : all.skipped;
        list.push_back(std::move(one));
      }
    }
  }
  std::stable_partition(all.findings.begin(), all.findings.end(),
                        [](const Finding& finding) { return finding.is_error; });
  return all;
}

Findings explain(const Log& log, const Project& project) {
  if (log.first_error() == nullptr) {
    return {};
  }
  // Some causes search the whole project for each message, and echoes can run to thousands.
  constexpr int most_tries_for_a_kind = 40;
  std::map<Message::Kind, int> tries;
  std::set<std::string> explained_files;
  Findings findings;
  for (const Message& message : log.messages) {
    // After a compiler's first error in a file, the rest are likely its echoes.
    const bool is_echo =
        !message.file.empty() && message.symbol.empty() && explained_files.contains(message.file);
    const bool is_costly = (!message.symbol.empty() && !matches(message.symbol, "^_*cu|^__cxa")) ||
                           message.is_from_host_compiler;
    if (is_echo || (is_costly && ++tries[message.kind] > most_tries_for_a_kind &&
                    !matches(message.text, "cuda|<<<|Idx"))) {
      continue;
    }
    const auto found = first_cause(message, log, project);
    if (!found) {
      continue;
    }
    const auto& [cause, from_log] = *found;
    explained_files.insert(message.file);
    if (std::ranges::find(findings, cause->id, &Finding::cause) != findings.end()) {
      continue;
    }
    Finding finding = completed(*cause, in_the_files(*cause, from_log, project).value_or(from_log));
    // The log shows that it happened, whatever the files left open.
    finding.is_error = true;
    finding.doubt.clear();
    if (finding.place.path().empty()) {
      finding.place = {project.nearest_to(search(message.text, R"([^\[\s]+\.vcxproj\b)")[0])};
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace cuweld

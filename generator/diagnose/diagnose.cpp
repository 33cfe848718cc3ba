#include "diagnose/diagnose.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include "support/edits.hpp"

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

std::optional<Finding> explain_message(const Cause& cause, const Message& message, const Log& log,
                                       const Project& project) {
  const bool is_for_symbols = cause.kind != Message::Kind::error;
  const Match sign = cause.sign.empty() || (is_for_symbols && cause.kind != message.kind)
                         ? Match()
                         : search(is_for_symbols ? message.symbol : message.text, cause.sign);
  if (!sign) {
    return std::nullopt;
  }
  const Evidence evidence{message, log, project, sign.subject()};
  return cause.explain != nullptr ? cause.explain(evidence)
                                  : about(evidence.subject, evidence.place());
}

}  // namespace

Findings check(const Project& project) {
  Findings all;
  std::set<std::tuple<std::string, std::string, unsigned, const char*>> seen;
  for (const Cause& cause : catalogue()) {
    Findings found;
    if (cause.check != nullptr) {
      cause.check(project, found);
    }
    std::stable_partition(found.begin(), found.end(), std::mem_fn(&Finding::is_error));
    for (Finding& one : found) {
      one = completed(cause, std::move(one));
      if (seen.emplace(one.cause, one.place.path(), one.place.line, one.piece.data()).second &&
          !is_silenced(one)) {
        all.push_back(std::move(one));
      }
    }
  }
  std::stable_partition(all.begin(), all.end(), std::mem_fn(&Finding::is_error));
  return all;
}

std::map<std::string, std::string> certain_fixes(const Findings& findings) {
  std::map<const SourceFile*, Edits> edits;
  for (const Finding& finding : findings) {
    if (!finding.replacement.empty()) {
      edits.try_emplace(finding.place.file, finding.place.file->text())
          .first->second.replace(finding.piece, finding.replacement);
    }
  }
  std::map<std::string, std::string> files;
  for (const auto& [file, changes] : edits) {
    files[file->path] = file->saved.encode(changes.result());
  }
  return files;
}

Findings explain(const Log& log, const Project& project) {
  // Some causes search the whole project for each message, and echoes can run to thousands.
  constexpr int most_tries_for_a_kind = 40;
  std::map<Message::Kind, int> tries;
  std::set<std::string> explained_files;
  Findings findings;
  for (const Message& message : only_if(log.first_error() != nullptr, log.messages)) {
    // After a compiler's first error in a file, the rest are likely its echoes.
    const bool is_echo =
        !message.file.empty() && message.symbol.empty() && explained_files.contains(message.file);
    const bool is_costly = (!message.symbol.empty() && !matches(message.symbol, "^_*cu|^__cxa")) ||
                           message.is_from_host_compiler;
    if (is_echo || (is_costly && ++tries[message.kind] > most_tries_for_a_kind &&
                    !matches(message.text, "cuda|<<<|Idx"))) {
      continue;
    }
    for (const Cause& cause : catalogue()) {
      std::optional<Finding> finding = message.kind == Message::Kind::hint && message.file.empty()
                                           ? std::nullopt
                                           : explain_message(cause, message, log, project);
      if (!finding) {
        continue;
      }
      explained_files.insert(message.file);
      if (std::ranges::find(findings, cause.id, &Finding::cause) == findings.end()) {
        findings.push_back(
            completed(cause, in_the_files(cause, *finding, project).value_or(*finding)));
        findings.back().is_error = true;
        if (Place& place = findings.back().place; place.path().empty()) {
          place = {project.nearest_to(search(message.text, R"([^\[\s]+\.vcxproj\b)")[0])};
        }
      }
      break;
    }
  }
  return findings;
}

}  // namespace cuweld

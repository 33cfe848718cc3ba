#include "diagnose/diagnose.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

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

bool is_written_for_cuda(const SourceFile& file) {
  const bool is_source = language_by_name(file.path) && !file.is_included;
  return is_source && (file.kind == FileKind::cuda || !file.outline.cuda_words.empty());
}

/// The sources that use CUDA and that no known command compiles, as one skipped check.
std::optional<Finding> unbuilt_sources(const Project& project) {
  std::vector<const SourceFile*> files;
  for (const SourceFile& file : project.files()) {
    if (is_written_for_cuda(file) && project.uses_of(file).empty()) {
      files.push_back(&file);
    }
  }
  if (files.empty()) {
    return std::nullopt;
  }
  Doubt doubt = "no command was found that compiles " + files[0]->path;
  if (files.size() > 1) {
    doubt += fmt::format(" or {}", counted(files.size() - 1, "other file"));
  }
  if (const std::vector<const SourceFile*>& unread = project.build().unread_files;
      !unread.empty()) {
    doubt += fmt::format("; cuweld does not read {}", unread[0]->path);
  }
  return unless(doubt, about({}, {files[0]}));
}

}  // namespace

Checked check(const Project& project) {
  Checked all;
  const std::optional<Finding> unbuilt = unbuilt_sources(project);
  std::set<std::tuple<std::string, std::string, unsigned, const char*>> seen;
  for (const Cause& cause : catalogue()) {
    Findings found;
    if (cause.check != nullptr) {
      cause.check(project, found);
    }
    if (cause.needs_build && unbuilt) {
      found.push_back(*unbuilt);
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

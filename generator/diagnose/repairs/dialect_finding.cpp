#include "diagnose/repairs/dialect_finding.hpp"

#include "diagnose/analysis.hpp"

namespace cuweld {

void report_dialect(const CodeMap& map, unsigned line, const std::string& subject,
                    const std::string& standard_form, std::vector<SourceEdit> edits,
                    Findings& findings) {
  if (map.code.at_line(line) == Presence::always) {
    Finding& finding = findings.emplace_back(about(subject, {map.file, line}, false));
    finding.fix = fmt::format("write {}{}", standard_form,
                              edits.empty() ? "" : ", or run cuweld check --fix");
    finding.repair.edits = std::move(edits);
  }
}

}  // namespace cuweld

#pragma once

#include <string>
#include <vector>

#include "diagnose/finding.hpp"
#include "diagnose/reading/code_map.hpp"

namespace cuweld {

/// Warns of a form that today's GCC refuses, if its line is sure to be compiled. `subject` names
/// the form, and `standard_form` follows the word "write" in the advice.
void report_dialect(const CodeMap& map, unsigned line, const std::string& subject,
                    const std::string& standard_form, std::vector<SourceEdit> edits,
                    Findings& findings);

}  // namespace cuweld

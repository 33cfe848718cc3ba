#pragma once

#include <map>
#include <string>

#include "diagnose/catalogue.hpp"

namespace cuweld {

/// Every mistake that the files show, errors first, without those that a comment silences.
Findings check(const Project& project);

/// The files that the certain fixes change, with their new bytes.
std::map<std::string, std::string> certain_fixes(const Findings& findings);

/// The causes of a log's errors, each once, in the order of their first message.
Findings explain(const Log& log, const Project& project);

/// How much of a folder `explain` looks at: it may be run in a home folder.
inline constexpr std::size_t most_entries_to_explain = 20000;

}  // namespace cuweld

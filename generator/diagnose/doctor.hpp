#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "diagnose/finding.hpp"

namespace cuweld {

struct Health {
  /// What was looked at, and what was seen.
  std::vector<std::pair<std::string, std::string>> facts;
  Findings findings;
};

/// Tries this machine's toolchain. `find_python` returns the Python that has Jinja2, or throws.
/// `show` is called with each fact as it is learnt.
Health examine_machine(const std::function<std::string()>& find_python,
                       const std::function<void(const std::string&, const std::string&)>& show);

}  // namespace cuweld

#pragma once

#include <map>
#include <set>
#include <string>

#include "diagnose/reading/units.hpp"

// Puts the header of stand-ins in the place of the samples' headers.
namespace cuweld {

bool is_samples_header(std::string_view header);

struct SamplesRepair {
  const SourceFile* file = nullptr;
  Repair repair = {};
  /// The samples' names that are used and have no stand-in.
  std::set<std::string_view> unknown_names = {};
};

/// For each #include of a samples' header that this machine cannot serve, if a source reaches it.
std::map<const Include*, SamplesRepair> repair_samples_headers(const Project& project);

}  // namespace cuweld

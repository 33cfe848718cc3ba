#pragma once

#include <string>
#include <vector>

#include "scaffold/plan.hpp"

namespace cuweld {

struct Sample {
  std::string name;
  /// The first sentence of its README.
  std::string description;
};

std::vector<Sample> list_samples();

FileSet read_sample(const std::string& name);

}  // namespace cuweld

#pragma once

#include <map>
#include <string>

#include "support/files.hpp"

namespace cuweld {

/// Contents by path. Paths are relative and use forward slashes.
using FileSet = std::map<std::string, std::string>;

/// The files that a command will create below `root`.
struct Plan {
  fs::path root;
  FileSet files;
};

/// The plan as a unified diff.
std::string show(const Plan& plan);

/// Writes every file or none, and overwrites nothing. After a hard kill every file is whole, and
/// applying the plan again finishes the job.
void apply(const Plan& plan);

/// Whether `root` holds what a killed apply() of this plan left, and nothing else but `.git`.
bool was_interrupted(const Plan& plan);

}  // namespace cuweld

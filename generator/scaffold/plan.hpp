#pragma once

#include <map>
#include <set>
#include <string>

#include "support/files.hpp"

namespace cuweld {

/// Contents by path. Paths are relative and use forward slashes.
using FileSet = std::map<std::string, std::string>;

/// What a command will do below `root`.
struct Plan {
  fs::path root;
  FileSet files = {};
  /// What files held when the plan was made. One that is not also in `files` is removed.
  FileSet before = {};
  std::set<std::string> executables = {};

  /// Creates or replaces a file, unless it holds that already.
  void put(const std::string& path, std::string content);
  [[nodiscard]] bool empty() const { return files.empty() && before.empty(); }
};

/// The plan as a unified diff.
std::string show(const Plan& plan);

/// Makes every change or none, overwrites only what the plan saw, and writes nothing outside
/// `root`. After a hard kill every file is wholly old or wholly new. `job` names the work for
/// finish_interrupted().
void apply(const Plan& plan, const std::string& job = {});

/// Finishes what a killed apply() began in `root`, and returns its `job`, if there is any.
std::string finish_interrupted(const fs::path& root);

/// Whether `root` holds what a killed apply() of this plan left, and nothing else but `.git`.
bool was_interrupted(const Plan& plan);

/// Throws what `apply` would, and writes nothing.
void require_applicable(const Plan& plan);

}  // namespace cuweld

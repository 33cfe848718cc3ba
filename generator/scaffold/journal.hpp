#pragma once

#include <string>
#include <vector>

#include "scaffold/plan.hpp"

namespace cuweld {

/// The folder in a project that holds a command's changes while they are being made.
inline constexpr std::string_view staging_name = ".cuweld-staging";

/// Makes every change or none. After a hard kill, finish_journal() makes the rest. The caller holds
/// the folder's lock.
void apply_with_journal(const Plan& plan, const std::string& job);

/// What came of a command that was killed.
struct Recovery {
  /// As it was given to apply_with_journal(). Empty if there was nothing to finish.
  std::string job;
  /// Files that were edited since, and have both the edit and the command's change now.
  std::vector<std::string> merged = {};
  /// Files that were edited since in a way that cannot be merged, and were left as they are. Beside
  /// each is what the command would have written.
  std::map<std::string, std::string> unfinished = {};
};

/// Finishes what a killed command began in `root`. The caller holds the folder's lock.
Recovery finish_journal(const fs::path& root);

bool has_journal(const fs::path& root);

/// Whether the root holds what a killed run of this plan left, and nothing else but `.git`.
bool was_interrupted(const Plan& plan);

}  // namespace cuweld

#pragma once

#include <optional>
#include <string>

#include "scaffold/plan.hpp"
#include "support/folder_lock.hpp"

namespace cuweld {

/// A command's turn at a folder. It begins before the command reads anything, so that two commands
/// on one project never plan from the same bytes.
class Turn {
 public:
  /// Waits for any other command in the same project, and finishes what a killed one began. Throws
  /// if edits made since keep that from being finished. A dry run only waits.
  Turn(const fs::path& folder, std::string job, bool is_dry_run);

  /// Whether a killed run of the same job was finished just now.
  [[nodiscard]] bool has_finished_same_job() const { return has_finished_same_job_; }

  /// Makes every change or none. A dry run prints them as a diff instead.
  void carry_out(const Plan& plan) const;

 private:
  void finish_interrupted(const fs::path& root);

  FolderLock lock_;
  std::string job_;
  bool is_dry_run_;
  bool has_finished_same_job_ = false;
};

/// Carries out a plan that has only new files, in a folder that need not exist yet.
void create_files(const Plan& plan);

}  // namespace cuweld

#include "scaffold/turn.hpp"

#include <fmt/format.h>

#include "scaffold/diff.hpp"
#include "scaffold/journal.hpp"
#include "scaffold/manifest.hpp"
#include "scaffold/transaction.hpp"
#include "support/stopping.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

/// A command on a subfolder takes turns with those on the whole project.
fs::path folder_to_lock(const fs::path& folder) {
  return enclosing_project(folder).value_or(logical_path(folder));
}

Error cannot_finish(const Recovery& recovery) {
  std::vector<std::string> edited;
  std::vector<std::string> left_beside;
  for (const auto& [path, beside] : recovery.unfinished) {
    edited.push_back(path);
    left_beside.push_back(beside);
  }
  return {fmt::format("{} changed after 'cuweld {}' was interrupted, and still lacks that "
                      "command's change; the other files have theirs",
                      fmt::join(edited, ", "), recovery.job),
          fmt::format("bring the change over from {}, and then delete that",
                      fmt::join(left_beside, ", "))};
}

}  // namespace

Turn::Turn(const fs::path& folder, std::string job, bool is_dry_run)
    : lock_(folder_to_lock(folder)), job_(std::move(job)), is_dry_run_(is_dry_run) {
  finish_interrupted(folder_to_lock(folder));
  if (folder_to_lock(folder) != logical_path(folder)) {
    finish_interrupted(logical_path(folder));
  }
}

void Turn::finish_interrupted(const fs::path& root) {
  if (is_dry_run_) {
    if (has_journal(root)) {
      print_progress(
          "note: a command was interrupted here; without --dry-run it is finished first");
    }
    return;
  }
  const Recovery recovery = finish_journal(root);
  for (const std::string& path : recovery.merged) {
    print_progress(fmt::format(
        "note: {} was edited after 'cuweld {}' was interrupted, and has both changes now", path,
        recovery.job));
  }
  if (!recovery.unfinished.empty()) {
    throw cannot_finish(recovery);
  }
  if (recovery.job == job_) {
    has_finished_same_job_ = true;
  } else if (!recovery.job.empty()) {
    print_progress(fmt::format("note: finished 'cuweld {}', which was interrupted", recovery.job));
  }
}

void Turn::carry_out(const Plan& plan) const {
  if (is_dry_run_) {
    print_result(as_diff(plan));
  } else if (!plan.empty()) {
    const DeferredStop deferred_stop;
    Transaction folders;
    folders.make_folders(plan.root());
    apply_with_journal(plan, job_);
    folders.commit();
  }
}

void create_files(const Plan& plan) {
  Transaction folders;
  folders.make_folders(plan.root());
  const FolderLock lock(plan.root());
  apply_with_journal(plan, "new");
  folders.commit();
}

}  // namespace cuweld

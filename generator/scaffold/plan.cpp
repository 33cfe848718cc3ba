#include "scaffold/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "scaffold/manifest.hpp"
#include "support/critical_section.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view staging_name = ".cuweld-staging";

bool is_present(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

bool holds(const fs::path& file, const std::string& content) {
  return fs::is_regular_file(file) && read_file(file) == content;
}

/// Where `path` really is. Throws if symlinks or `..` lead out of `root`.
fs::path destination(const fs::path& root, const std::string& path) {
  fs::path real = fs::weakly_canonical(root / path);
  if (!is_inside(real, fs::weakly_canonical(root))) {
    throw Error(
        fmt::format("{} leads to {}, outside the project", (root / path).string(), real.string()),
        "replace the symlink with a real file or folder");
  }
  return real;
}

/// Remembers what it does, and undoes it all unless committed.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    std::error_code ignored;
    std::for_each(steps_.rbegin(), steps_.rend(), [&](const Step& step) {
      step.old_copy.empty() ? static_cast<void>(fs::remove(step.path, ignored))
                            : fs::rename(step.old_copy, step.path, ignored);
    });
  }

  void make_folders(const fs::path& folder) {
    if (fs::is_directory(folder)) {
      return;
    }
    make_folders(folder.parent_path());
    std::error_code failure;
    if (fs::create_directory(folder, failure)) {
      steps_.push_back({folder, {}});
    } else if (failure) {
      throw file_error("create the folder", folder, failure);
    }
  }

  void write(const fs::path& file, std::string_view content) {
    steps_.push_back({file, {}});
    write_file(file, content);
  }

  void move(const fs::path& from, const fs::path& to, const fs::path& old_copy = {}) {
    make_folders(to.parent_path());
    std::error_code failure;
    fs::rename(from, to, failure);
    if (failure) {
      throw file_error("write", to, failure);
    }
    steps_.push_back({to, old_copy});
  }

  void remove(const fs::path& file, const fs::path& old_copy) {
    fs::remove(file);
    steps_.push_back({file, old_copy});
  }

  void commit() { steps_.clear(); }

 private:
  struct Step {
    fs::path path;
    fs::path old_copy;
  };
  std::vector<Step> steps_;
};

/// The staging folder holds N.new and N.old for the Nth path, and a journal once all are there.
class Staging {
 public:
  explicit Staging(const fs::path& root) : root_(root), folder_(root / staging_name) {}

  [[nodiscard]] fs::path journal() const { return folder_ / "journal"; }
  [[nodiscard]] bool exists() const { return fs::is_directory(fs::symlink_status(folder_)); }

  void stage(const Plan& plan, const std::vector<std::string>& paths, const std::string& job,
             Transaction& work) const {
    // An earlier run's folder is emptied, not removed: it must mark the job as unfinished
    // throughout.
    if (exists()) {
      fs::remove(journal());
      for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
        fs::remove_all(entry);
      }
    } else if (is_present(folder_)) {
      throw Error(folder_.string() + " is in the way", "remove it");
    }
    work.make_folders(folder_);
    std::string entries = job;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      stage_copy(plan.before, paths[i], old_copy(i), work);
      stage_copy(plan.files, paths[i], new_copy(i), work);
      if (plan.executables.contains(paths[i])) {
        fs::permissions(new_copy(i),
                        fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
      }
      entries += std::string(1, '\0') + (plan.files.contains(paths[i]) ? '+' : '-') + paths[i];
    }
    work.write(folder_ / "unfinished", entries);
    work.move(folder_ / "unfinished", journal());
  }

  /// Carries out the journal, passing over what is done or has been edited since. Returns its job.
  std::string carry_out(Transaction& work) const {
    const std::vector<std::string> entries = split(read_file(journal()), '\0');
    for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
      const fs::path target = destination(root_, entries[i + 1].substr(1));
      const bool replaces = fs::exists(old_copy(i));
      if (replaces ? !holds(target, read_file(old_copy(i))) : is_present(target)) {
        continue;
      }
      if (entries[i + 1].starts_with('-')) {
        work.remove(target, old_copy(i));
      } else if (fs::is_regular_file(fs::symlink_status(new_copy(i)))) {
        work.move(new_copy(i), target, replaces ? old_copy(i) : fs::path());
      }
    }
    work.commit();
    std::error_code ignored;
    fs::remove(journal(), ignored);
    fs::remove_all(folder_, ignored);
    return entries[0];
  }

 private:
  [[nodiscard]] fs::path old_copy(std::size_t i) const {
    return folder_ / fmt::format("{}.old", i);
  }
  [[nodiscard]] fs::path new_copy(std::size_t i) const {
    return folder_ / fmt::format("{}.new", i);
  }

  void stage_copy(const FileSet& files, const std::string& path, const fs::path& copy,
                  Transaction& work) const {
    if (const auto file = files.find(path); file != files.end()) {
      work.write(copy, file->second);
      if (fs::exists(root_ / path)) {
        fs::permissions(copy, fs::status(root_ / path).permissions());
      }
    }
  }

  fs::path root_;
  fs::path folder_;
};

/// The paths still to be dealt with. New files come first, so that a kept original is in place
/// before its file changes, and the manifest last: it marks the project as whole.
std::vector<std::string> pending_paths(const Plan& plan) {
  std::vector<std::string> paths;
  for (const auto& [path, content] : plan.files) {
    const fs::path file = destination(plan.root, path);
    if (plan.before.contains(path)) {
      continue;
    }
    if (!is_present(file)) {
      paths.push_back(path);
    } else if (!holds(file, content)) {
      throw Error((plan.root / path).string() + " already exists, and was left as it is",
                  "move it away, or choose another name");
    }
  }
  for (const auto& [path, content] : plan.before) {
    if (!holds(destination(plan.root, path), content)) {
      throw Error(
          (plan.root / path).string() + " changed while cuweld was working, and was left as it is",
          "run the command again");
    }
    paths.push_back(path);
  }
  std::stable_partition(paths.begin(), paths.end(),
                        [](const std::string& path) { return path != manifest_name; });
  return paths;
}

}  // namespace

void Plan::put(const std::string& path, std::string content) {
  if (!before.contains(path) && fs::is_regular_file(root / path)) {
    std::string present = read_file(root / path);
    if (present == content) {
      return;
    }
    before[path] = std::move(present);
  }
  files[path] = std::move(content);
}

void require_applicable(const Plan& plan) { pending_paths(plan); }

void apply(const Plan& plan, const std::string& job) {
  if (plan.empty()) {
    return;
  }
  const HeldSignals held;
  Transaction folders;
  folders.make_folders(plan.root);
  const FolderLock lock(plan.root);
  const std::vector<std::string> paths = pending_paths(plan);
  const Staging staging(plan.root);
  Transaction work;
  staging.stage(plan, paths, job, work);
  staging.carry_out(work);
  folders.commit();
}

std::string finish_interrupted(const fs::path& root) {
  const Staging staging(root);
  if (!staging.exists()) {
    return {};
  }
  const HeldSignals held;
  const FolderLock lock(root);
  if (!fs::exists(staging.journal())) {
    fs::remove_all(root / staging_name);
    return {};
  }
  Transaction work;
  return staging.carry_out(work);
}

bool was_interrupted(const Plan& plan) {
  if (!Staging(plan.root).exists()) {
    return false;
  }
  return std::ranges::all_of(files_below(plan.root), [&](const fs::path& file) {
    const auto planned = plan.files.find(file.generic_string());
    return *file.begin() == ".git" || *file.begin() == staging_name ||
           (planned != plan.files.end() && holds(plan.root / file, planned->second));
  });
}

}  // namespace cuweld

#include "scaffold/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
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
  return fs::is_regular_file(fs::symlink_status(file)) && read_file(file) == content;
}

/// Remembers what it creates, and takes it all away again unless committed.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    std::error_code ignored;
    std::for_each(created_.rbegin(), created_.rend(),
                  [&](const fs::path& path) { fs::remove(path, ignored); });
  }

  void make_folders(const fs::path& folder) {
    if (fs::is_directory(folder)) {
      return;
    }
    make_folders(folder.parent_path());
    std::error_code failure;
    if (fs::create_directory(folder, failure)) {
      created_.push_back(folder);
    } else if (failure) {
      throw file_error("create the folder", folder, failure);
    }
  }

  void write(const fs::path& file, std::string_view content) {
    created_.push_back(file);
    write_file(file, content);
  }

  void move(const fs::path& from, const fs::path& to) {
    make_folders(to.parent_path());
    std::error_code failure;
    fs::rename(from, to, failure);
    if (failure) {
      throw file_error("create", to, failure);
    }
    created_.push_back(to);
  }

  void commit() { created_.clear(); }

 private:
  std::vector<fs::path> created_;
};

/// The paths still to be written, with the manifest last: it marks the project as whole.
std::vector<std::string> pending_paths(const Plan& plan) {
  std::vector<std::string> paths;
  for (const auto& [path, content] : plan.files) {
    if (!is_present(plan.root / path)) {
      paths.push_back(path);
    } else if (!holds(plan.root / path, content)) {
      throw Error((plan.root / path).string() + " already exists, and was left as it is",
                  "move it away, or choose another folder");
    }
  }
  std::stable_partition(paths.begin(), paths.end(),
                        [](const std::string& path) { return path != manifest_name; });
  return paths;
}

}  // namespace

std::string show(const Plan& plan) {
  std::string diff;
  for (const auto& [path, content] : plan.files) {
    diff += fmt::format("diff --git a/{0} b/{0}\nnew file mode 100644\n", path);
    if (content.empty()) {
      continue;
    }
    std::vector<std::string> lines = split(content, '\n');
    if (content.ends_with('\n')) {
      lines.pop_back();
    }
    diff += fmt::format("--- /dev/null\n+++ b/{}\n@@ -0,0 +1,{} @@\n+{}\n{}", path, lines.size(),
                        fmt::join(lines, "\n+"),
                        content.ends_with('\n') ? "" : "\\ No newline at end of file\n");
  }
  return diff;
}

void apply(const Plan& plan) {
  const HeldSignals held;
  Transaction folders;
  folders.make_folders(plan.root);
  const FolderLock lock(plan.root);
  const std::vector<std::string> paths = pending_paths(plan);

  // An earlier run's staging folder is reused: it must mark the job as unfinished throughout.
  Transaction files;
  const fs::path staging = plan.root / staging_name;
  files.make_folders(staging);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    files.write(staging / std::to_string(i), plan.files.at(paths[i]));
  }
  for (std::size_t i = 0; i < paths.size(); ++i) {
    files.move(staging / std::to_string(i), plan.root / paths[i]);
  }
  files.commit();
  folders.commit();
  std::error_code ignored;
  fs::remove_all(staging, ignored);
}

bool was_interrupted(const Plan& plan) {
  if (!fs::is_directory(fs::symlink_status(plan.root / staging_name))) {
    return false;
  }
  const std::vector<fs::path> files = files_below(plan.root);
  return std::all_of(files.begin(), files.end(), [&](const fs::path& file) {
    const auto planned = plan.files.find(file.generic_string());
    return *file.begin() == ".git" || *file.begin() == staging_name ||
           (planned != plan.files.end() && holds(plan.root / file, planned->second));
  });
}

}  // namespace cuweld

#include "scaffold/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/manifest.hpp"
#include "support/file_identity.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// New files come first, so that a kept original is in place before its file changes. The manifest
/// comes last, since it marks the project as whole.
int place_in_order(const Plan::Change& change) {
  if (change.path == manifest_name) {
    return 2;
  }
  return change.before ? 1 : 0;
}

/// On Windows, GCC's std::filesystem cannot tell where a link leads.
void require_no_link(const fs::path& root, const fs::path& path) {
  fs::path place = root;
  for (const fs::path& part : path) {
    place /= part;
    if (is_link(place)) {
      throw Error(fmt::format("{} is a link, which may lead outside the project", place.string()),
                  "replace the link with a real file or folder");
    }
  }
}

}  // namespace

const std::optional<std::string>& Plan::read(const std::string& path) {
  if (!seen_.contains(path)) {
    seen_[path] = read_if_file(root_ / path);
  }
  return seen_.at(path);
}

void Plan::rely_on(const SourceFile& file) {
  std::string bytes = file.saved.encode(file.text());
  if (seen_.contains(file.path) && seen_.at(file.path) != bytes) {
    throw changed_meanwhile(root_ / file.path);
  }
  seen_[file.path] = std::move(bytes);
}

void Plan::write(const std::string& path, std::string content, bool is_executable) {
  std::optional<std::string> before;
  if (seen_.contains(path)) {
    before = seen_.at(path);
  }
  if (before == content) {
    changes_.erase(path);
  } else {
    changes_[path] = {path, std::move(before), std::move(content), is_executable};
  }
}

void Plan::rewrite(const SourceFile& file, std::string_view text) {
  rely_on(file);
  write(file.path, file.saved.encode(text));
}

void Plan::remove(const std::string& path) {
  if (read(path)) {
    changes_[path] = {path, read(path), std::nullopt};
  }
}

void Plan::keep_copy(const std::string& path, const std::string& copy) {
  if (read(path)) {
    changes_[copy] = {.path = copy, .before = {}, .after = read(path), .copy_of = path};
  }
}

FileSet Plan::written_files() const {
  FileSet files;
  for (const auto& [path, change] : changes_) {
    if (change.after) {
      files[path] = *change.after;
    }
  }
  return files;
}

std::vector<Plan::Change> Plan::checked_changes() const {
  for (const auto& [path, bytes] : seen_) {
    if (read_if_file(root_ / path) != bytes) {
      throw changed_meanwhile(root_ / path);
    }
  }
  std::vector<Change> pending;
  for (const auto& [path, change] : changes_) {
    const fs::path file = real_place(root_, path);
    if (change.before && is_read_only(file)) {
      throw Error(fmt::format("{} is read-only, so nothing was changed", (root_ / path).string()),
                  fmt::format("if cuweld may change it, run: {} {}",
                              on_windows ? "attrib -r" : "chmod u+w", shell_quoted(file.string())));
    }
    if (change.before && is_held_open(file, change.after ? Access::write : Access::remove)) {
      throw held_open_error(file);
    }
    if (change.before || !is_present(file)) {
      pending.push_back(change);
    } else if (read_if_file(file) != change.after) {
      throw Error((root_ / path).string() + " already exists, and was left as it is",
                  "move it away, or choose another name");
    }
  }
  std::ranges::stable_sort(pending, {}, place_in_order);
  return pending;
}

fs::path real_place(const fs::path& root, const std::string& path) {
  if (on_windows) {
    require_no_link(root, path);
  }
  fs::path real = fs::weakly_canonical(root / path);
  if (!is_inside(real, fs::weakly_canonical(root))) {
    throw Error(
        fmt::format("{} leads to {}, outside the project", (root / path).string(), real.string()),
        "replace the symlink with a real file or folder");
  }
  return real;
}

std::optional<std::string> read_if_file(const fs::path& file) {
  if (!fs::is_regular_file(file)) {
    return std::nullopt;
  }
  return read_file(file);
}

Error changed_meanwhile(const fs::path& file) {
  return {file.string() + " changed while cuweld was working, so nothing was written",
          "run the command again"};
}

}  // namespace cuweld

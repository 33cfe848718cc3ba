#include "build/msbuild/moved_paths.hpp"

#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

/// How many of their last names two paths share.
std::size_t shared_names(const std::string& a, const std::string& b) {
  const std::vector<std::string> left = split(to_lower(a), '/');
  const std::vector<std::string> right = split(to_lower(b), '/');
  return std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first -
         left.rbegin();
}

/// Whether `path` is in a release such as SFML-2.5.1, of which `folder` has no word.
bool is_of_other_release(const std::string& path, const std::string& folder) {
  const Match release = search(path, R"(/([A-Za-z]{3,})\d?[-_]?\d+[._]\d[^/]*/[^/]+$)");
  return release && !contains(to_lower(folder), to_lower(release.view(1))) && contains(folder, "/");
}

std::string without_last_slash(const std::string& path) {
  return path.substr(0, path.find_last_not_of('/') + 1);
}

}  // namespace

MovedPaths::MovedPaths(const SourceTree& tree, const PathFinder& paths)
    : tree_(tree), paths_(paths) {
  for (const SourceFile& file : tree.files()) {
    if (matches(file.path, R"((?i)\.(vcx?proj|slnx?)$)")) {
      former_names_.emplace(fs::path(file.path).stem().string(), file.folder());
      former_names_.emplace(file.folder().filename().string(), file.folder());
    }
  }
  former_names_.emplace(tree.root().filename().string(), "");
  former_names_.erase("");
  add_needed_folders();
}

void MovedPaths::add_needed_folders() {
  for (const SourceFile& file : tree_.files()) {
    for (const Include& include : file.outline.includes) {
      const std::string ending = "/" + to_lower(with_slashes(include.text));
      const SourceFile* const header = tree_.nearest_to(include.text);
      if (header != nullptr && to_lower(header->path).ends_with(ending)) {
        needed_folders_.insert(header->path.substr(0, header->path.size() - ending.size()));
      }
    }
  }
}

std::optional<std::string> MovedPaths::below_known_name(const std::string& path) const {
  const std::vector<std::string> names = split(path, '/');
  std::string rest;
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    for (auto [entry, end] = former_names_.equal_range(*name); entry != end; ++entry) {
      if (std::string found = paths_.locate(entry->second, "./" + rest); paths_.exists(found)) {
        return found;
      }
    }
    rest.insert(0, *name + "/");
  }
  return std::nullopt;
}

std::optional<MovedPaths::Guess> MovedPaths::folder_for(const std::string& path) const {
  const std::string trimmed = without_last_slash(path);
  if (const std::optional<std::string> found = below_known_name(trimmed)) {
    return Guess{*found};
  }
  std::optional<Guess> best;
  std::size_t most_shared = 0;
  for (const std::string& folder : needed_folders_) {
    if (const std::size_t shared = shared_names(folder, trimmed);
        shared > most_shared && !is_of_other_release(trimmed, folder)) {
      most_shared = shared;
      best = {folder, shared > 1};
    }
  }
  return best;
}

const SourceFile* MovedPaths::source_for(const std::string& path, const SourceFile& project) const {
  const bool is_outside = is_on_another_machine(path) || matches(path, R"(^(\.\./|\$\())");
  if (const std::optional<std::string> found = is_outside ? below_known_name(path) : std::nullopt) {
    return tree_.at(*found);
  }
  const SourceFile* const namesake = tree_.nearest_to(path);
  if (namesake == nullptr || is_outside) {
    return namesake;
  }
  // Beside another project, a file of the same name is that project's own.
  for (fs::path folder = namesake->folder(); folder != project.folder();
       folder = folder.parent_path()) {
    const auto is_here = [&](const auto& entry) { return entry.second == folder; };
    if (folder.empty() || std::ranges::any_of(former_names_, is_here)) {
      return nullptr;
    }
  }
  return namesake;
}

}  // namespace cuweld::msbuild

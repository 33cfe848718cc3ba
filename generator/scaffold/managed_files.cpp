#include "scaffold/managed_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/diff.hpp"
#include "scaffold/python_support.hpp"
#include "scaffold/templates.hpp"
#include "support/encoding.hpp"
#include "support/installation.hpp"

namespace cuweld {
namespace {

const std::string modules_folder = "cmake/cuweld/";
const std::string bases_folder = ".cuweld/base/";

FileSet modules() {
  FileSet files;
  const fs::path folder = data_folder("share/cuweld/cmake");
  for (const fs::path& module : files_below(folder)) {
    files[modules_folder + module.generic_string()] = read_file(folder / module);
  }
  return files;
}

class Updater {
 public:
  explicit Updater(const fs::path& project)
      : update_{Plan(project), {}, {}},
        manifest_(read_manifest(update_.plan)),
        recorded_(manifest_.files) {}

  Update run() {
    const FileSet current = modules();
    const bool has_modules = exists(modules_folder + "Cuweld.cmake");
    for (const auto& [path, content] : current) {
      if (has_modules && is_wanted(path, content)) {
        update_module(path, content);
      }
    }
    for (const auto& [path, hash] : recorded_) {
      if (path.starts_with(modules_folder) && !current.contains(path) &&
          path.find("..") == std::string::npos) {
        retire_module(path);
      }
    }
    const FileSet of_kind = render_kind(manifest_);
    for (const auto& [path, content] : only_merged_files(of_kind)) {
      // One that was there before cuweld is the user's alone.
      if ((recorded_.contains(path) || (!exists(path) && manifest_.kind != "adopted")) &&
          is_wanted(path, content)) {
        update_merged_file(path, content);
      }
    }
    if (const auto note = update_python_support(of_kind, manifest_, update_.plan)) {
      update_.notes.push_back(*note);
    }
    update_manifest(update_.plan, manifest_.files);
    return update_;
  }

 private:
  [[nodiscard]] bool exists(const std::string& path) const {
    return is_present(update_.plan.root() / path);
  }
  SavedText read(const std::string& path) {
    return SavedText(update_.plan.read(path).value_or(""));
  }

  bool is_unedited(const std::string& path) {
    return recorded_.contains(path) && recorded_.at(path) == content_hash(read(path).text());
  }

  bool is_wanted(const std::string& path, const std::string& content) {
    if (exists(path) || !recorded_.contains(path)) {
      manifest_.files[path] = content_hash(content);
      return true;
    }
    if (path.starts_with(modules_folder)) {
      update_.notes.push_back(
          path +
          " stays deleted; to get it back, remove its line from cuweld.toml and update again");
    }
    return false;
  }

  /// Writes in the file's own encoding and line ends.
  void save(const std::string& path, const std::string& content) {
    const SavedText present = read(path);
    if (!exists(path) || with_unix_line_ends(present.text()) != content) {
      update_.plan.write(path, present.encode(present.with_line_ends(content)));
    }
  }

  void update_module(const std::string& path, const std::string& content) {
    if (exists(path) && !is_unedited(path) && with_unix_line_ends(read(path).text()) != content) {
      std::string kept = path + ".edited";
      for (int number = 2; exists(kept); ++number) {
        kept = fmt::format("{}.edited{}", path, number);
      }
      update_.plan.keep_copy(path, kept);
      update_.notes.push_back(fmt::format("{} was replaced; your edited copy is {}", path, kept));
    }
    save(path, content);
  }

  void retire_module(const std::string& path) {
    manifest_.files.erase(path);
    if (is_unedited(path)) {
      update_.plan.remove(path);
    } else if (exists(path)) {
      update_.notes.push_back(path + " is no longer used; it was kept because you edited it");
    }
  }

  void update_merged_file(const std::string& path, const std::string& content) {
    const std::string yours = with_unix_line_ends(read(path).text());
    const bool is_unchanged_in_cuweld =
        recorded_.contains(path) && recorded_.at(path) == content_hash(content);
    if (!exists(path) || is_unedited(path) ||
        (exists(bases_folder + path) &&
         yours == with_unix_line_ends(read(bases_folder + path).text()))) {
      save(path, content);
    } else if (!is_unchanged_in_cuweld) {
      const Merged merged =
          merge(with_unix_line_ends(read(bases_folder + path).text()), yours, content);
      save(path, merged.text);
      if (merged.has_conflict) {
        update_.conflicts.push_back(path);
      }
    } else if (yours.find("\n>>>>>>> cuweld ") != std::string::npos) {
      update_.conflicts.push_back(path);
    }
    save(bases_folder + path, content);
  }

  Update update_;
  Manifest manifest_;
  std::map<std::string, std::string> recorded_;
};

}  // namespace

FileSet only_merged_files(FileSet files) {
  std::erase_if(files, [](const auto& file) {
    return std::ranges::find(merged_files, file.first) == merged_files.end();
  });
  return files;
}

void add_managed_files(Plan& plan, const FileSet& merged, Manifest manifest) {
  for (const auto& [path, content] : modules()) {
    plan.write(path, content);
    manifest.files[path] = content_hash(content);
  }
  for (const auto& [path, content] : merged) {
    if (!plan.changes().contains(path)) {
      plan.write(path, content);
    }
    plan.write(bases_folder + path, content);
    manifest.files[path] = content_hash(content);
  }
  plan.write(std::string(manifest_name), to_toml(manifest));
}

Update plan_update(const fs::path& project) { return Updater(project).run(); }

}  // namespace cuweld

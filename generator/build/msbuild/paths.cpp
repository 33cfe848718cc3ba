#include "build/msbuild/paths.hpp"

#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The entry of `folder` that has this name in any letter case, or else the name as it is.
fs::path name_on_disk(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  // Windows finds it in any case, but the project is to build on Linux too.
  if (!on_windows && fs::exists(folder / name, failure)) {
    return name;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    if (to_lower(entry.path().filename().string()) == to_lower(name.string())) {
      return entry.path().filename();
    }
  }
  return name;
}

}  // namespace

std::string find_on_disk(const SourceTree& tree, const fs::path& folder,
                         const std::string& windows_path) {
  std::string path =
      replace_all(replace_all(replace_all(trim(windows_path), "\"", ""), "\\", "/"), "%20", " ");
  // On Windows, the value of $(ProjectDir) has a drive letter too.
  const bool is_from_root = path.starts_with((tree.root() / "").generic_string());
  if (contains(path, "$(") || (!is_from_root && matches(path, "^[A-Za-z]:|^//"))) {
    return path;
  }
  const fs::path written =
      (tree.root() / folder / path).lexically_normal().lexically_relative(tree.root());
  if (const SourceFile* const file = tree.at(written)) {
    return file->path;
  }
  fs::path found;
  for (const fs::path& part : written) {
    if (!part.empty()) {
      found /= name_on_disk(tree.root() / found, part);
    }
  }
  return found.generic_string();
}

}  // namespace cuweld

#include "emulate/cccl.hpp"

#include <fmt/format.h>

#include <map>

#include "cuda/libraries.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Folders = std::vector<fs::path>;
/// Where each of thrust, cub, cuda and nv is.
using CcclParts = std::map<std::string, fs::path>;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::vector<std::string> cccl_part_names() {
  std::vector<std::string> names;
  for (const Library& library : cuda_libraries()) {
    for (const std::string_view folder : library.header_folders) {
      if (library.is_in_cccl()) {
        names.emplace_back(folder.substr(0, folder.size() - 1));
      }
    }
  }
  return names;
}

/// The folders in `parent` whose names begin with `prefix`, the last name first.
Folders folders_in(const fs::path& parent, std::string_view prefix) {
  Folders found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
    if (entry.path().filename().string().starts_with(prefix)) {
      found.push_back(entry.path());
    }
  }
  std::ranges::sort(found, std::greater());
  return found;
}

/// Where a toolkit, a conda or Python environment, or the system may have headers.
Folders include_folders_of(const fs::path& root) {
  Folders folders = {root, root / "include"};
  for (const fs::path& target : folders_in(root / "targets", "")) {
    folders.push_back(target / "include");
  }
  Folders package_folders = {root};
  for (const fs::path& python : folders_in(root / "lib", "python3")) {
    package_folders.insert(package_folders.end(),
                           {python / "site-packages", python / "dist-packages"});
  }
  for (const fs::path& packages : package_folders) {
    for (const fs::path& wheel : folders_in(packages / "nvidia", "cu")) {
      folders.push_back(wheel / "include");
    }
  }
  return folders;
}

/// A checkout of CCCL's repository has each part in a project of its own.
CcclParts parts_in(const fs::path& folder) {
  const bool is_checkout = is_folder(folder / "libcudacxx/include");
  if (!is_checkout && !is_present(folder / "thrust/version.h")) {
    return {};
  }
  CcclParts parts;
  for (const std::string& name : cccl_part_names()) {
    for (const fs::path& part :
         {folder / name / name, folder / "libcudacxx/include" / name, folder / name}) {
      if (is_folder(part)) {
        parts.emplace(name, fs::absolute(part));
      }
    }
  }
  return parts;
}

CcclParts parts_under(const fs::path& root) {
  for (const fs::path& folder : include_folders_of(root)) {
    for (const fs::path& place : {folder / "cccl", folder}) {
      if (CcclParts parts = parts_in(place); !parts.empty()) {
        return parts;
      }
    }
  }
  return {};
}

/// What the user has made active comes first, and what is merely installed last.
Folders usual_roots() {
  Folders roots;
  for (const char* const name : {"VIRTUAL_ENV", "CONDA_PREFIX", "CUDA_HOME", "CUDA_PATH"}) {
    if (const std::string value = environment_variable(name); !value.empty()) {
      roots.emplace_back(value);
    }
  }
  for (const fs::path& nvcc : programs_on_path("nvcc")) {
    roots.push_back(nvcc.parent_path().parent_path());
  }
  // This finds the environment that pip has put cuweld into.
  for (fs::path above = this_program(); above.has_relative_path(); above = above.parent_path()) {
    if (above.filename() == "lib") {
      roots.push_back(above.parent_path());
    }
  }
  for (const fs::path& python : programs_on_path("python3")) {
    if (const fs::path prefix = python.parent_path().parent_path(); prefix != "/usr") {
      roots.push_back(prefix);
    }
  }
  roots.insert(roots.end(), {fs::path(environment_variable("HOME")) / ".local", usual_toolkit,
                             "/opt/cuda", "/usr/local", "/usr"});
  return roots;
}

CcclParts find_parts() {
  const std::string named = environment_variable(cccl_variable);
  if (named == "none") {
    return {};
  }
  for (const fs::path& root : named.empty() ? usual_roots() : Folders{named}) {
    if (CcclParts parts = parts_under(root); !parts.empty()) {
      return parts;
    }
  }
  if (!named.empty()) {
    throw Error(fmt::format("{} is {}, which has no thrust/version.h", cccl_variable, named),
                "name a CUDA toolkit, a checkout of CCCL, or the folder that has thrust and cub in "
                "it; or unset the variable");
  }
  return {};
}

bool has_only(const fs::path& folder, const CcclParts& parts) {
  const auto is_part = [&](const fs::path& entry) {
    const auto part = parts.find(entry.filename().string());
    return part != parts.end() && part->second == entry;
  };
  return std::ranges::all_of(folders_in(folder, ""), is_part);
}

fs::path links_to(const CcclParts& parts) {
  const std::string cache = environment_variable("XDG_CACHE_HOME");
  const std::size_t id = std::hash<std::string>{}(parts.at("thrust").string());
  const fs::path folder =
      (cache.empty() ? fs::path(environment_variable("HOME")) / ".cache" : fs::path(cache)) /
      "cuweld/cccl" / fmt::format("{:x}", id);
  // Another compiler may be making the same links at this moment.
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  for (const auto& [name, part] : parts) {
    fs::create_directory_symlink(part, folder / name, ignored);
  }
  return folder;
}

}  // namespace

std::optional<fs::path> find_cccl() {
  const CcclParts parts = find_parts();
  if (parts.empty()) {
    return std::nullopt;
  }
  const fs::path own = parts.at("thrust").parent_path();
  fs::path folder = has_only(own, parts) ? own : links_to(parts);
  if (!is_folder(folder / "thrust")) {
    return std::nullopt;
  }
  return folder;
}

fs::path folder_before_cccl(const fs::path& root) { return root / "include/cuweld/before_cccl"; }

Error cccl_not_found(const std::string& header) {
  if (const CcclParts parts = find_parts(); !parts.empty()) {
    return {fmt::format("{} is among other headers, so the emulator reaches it by links, and "
                        "cannot make those in {}",
                        header, links_to(parts).string()),
            "set XDG_CACHE_HOME to a folder that you can write in"};
  }
  return {fmt::format("{} is part of CCCL, which the emulator needs and has not found", header),
          std::string(how_to_get_cccl)};
}

bool is_file_of_cccl(const fs::path& file) {
  static const std::vector<std::string> names = cccl_part_names();
  for (fs::path part = file; part.has_relative_path(); part = part.parent_path()) {
    if (has_item(names, part.filename().string()) &&
        is_present(part.parent_path() / "thrust/version.h")) {
      return true;
    }
  }
  return false;
}

}  // namespace cuweld

#include "scaffold/new_project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scaffold/manifest.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/templates.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

// Users edit these and cuweld keeps them current, so a copy is kept to merge against.
constexpr std::array<std::string_view, 4> merged_files = {"CMakePresets.json", ".clangd",
                                                          ".clang-format", ".gitignore"};

/// cmake-modules/detail/paths.cmake refuses the same characters.
void require_buildable_path(const fs::path& root) {
  const std::string path = root.generic_string();
  const std::size_t at = path.find_first_of(",'$;\"`|\\\n");
  if (at == std::string::npos) {
    return;
  }
  const std::string culprit = path.substr(0, path.find('/', at));
  const std::string cause = fmt::format("nvcc cannot build in {}: the path has the character {}",
                                        path, path[at] == '\n' ? "newline" : path.substr(at, 1));
  if (culprit == path && !fs::exists(root)) {
    throw Error(
        cause,
        "choose a folder without it, such as " +
            shell_quoted((root.parent_path() / suggest_name(root.filename().string())).string()));
  }
  throw Error(cause, fmt::format("choose another folder, or work through a plainly named symlink: "
                                 "ln -s {} ~/gpu-work && cd ~/gpu-work",
                                 shell_quoted(culprit)));
}

std::string checked_name(const NewProject& request, const fs::path& root) {
  std::string name = request.name.value_or(root.filename().string());
  if (const std::optional<std::string> objection = objection_to_name(name)) {
    throw Error(fmt::format("a project cannot be called '{}': the name {}", name, *objection),
                "use --name " + suggest_name(name));
  }
  return name;
}

/// A namespace cannot share its name with a function such as time() or a type such as float3.
std::string namespace_for(const std::string& identifier) {
  const std::string taken = read_file(data_folder("share/cuweld") / "global-names.txt");
  return taken.find("\n" + identifier + "\n") == std::string::npos ? identifier
                                                                   : identifier + "_gpu";
}

Variables variables_for(const std::string& name) {
  const std::string identifier = identifier_for(name);
  return {{"name", name},
          {"id", identifier},
          {"ID", to_upper(identifier)},
          {"cxx_namespace", namespace_for(identifier)}};
}

/// Adds the modules, the copies to merge against, and the manifest that lists both.
void add_managed_files(FileSet& files, Manifest manifest) {
  const fs::path modules = data_folder("share/cuweld/cmake");
  for (const fs::path& module : files_below(modules)) {
    const std::string path = "cmake/cuweld/" + module.generic_string();
    files[path] = read_file(modules / module);
    manifest.files[path] = content_hash(files[path]);
  }
  for (const std::string_view name : merged_files) {
    if (const auto file = files.find(std::string(name)); file != files.end()) {
      files[".cuweld/base/" + file->first] = file->second;
      manifest.files[file->first] = content_hash(file->second);
    }
  }
  files[std::string(manifest_name)] = to_toml(manifest);
}

void require_free_folder(const Plan& plan, const fs::path& as_typed) {
  if (!fs::exists(fs::symlink_status(plan.root))) {
    return;
  }
  if (!fs::is_directory(plan.root)) {
    throw Error(as_typed.string() + " exists and is not a folder", "choose another name");
  }
  const fs::directory_iterator entries(plan.root);
  const auto other = std::find_if(fs::begin(entries), fs::end(entries), [](const auto& entry) {
    return entry.path().filename() != ".git";
  });
  if (other != fs::end(entries) && !was_interrupted(plan)) {
    throw Error(fmt::format("{} is not empty: it holds {}", as_typed.string(),
                            other->path().filename().string()),
                fmt::format("choose a new folder, or give the code that is there a CUDA build "
                            "with: cuweld adopt {}",
                            shell_quoted(as_typed.string())));
  }
}

}  // namespace

Plan plan_new_project(const NewProject& request) {
  if (request.folder.empty()) {
    throw Error("the folder's name is empty", "name one, as in: cuweld new my-project");
  }
  const fs::path root = logical_path(request.folder);
  require_buildable_path(root);
  const std::string name = checked_name(request, root);

  Plan plan{.root = root, .files = render_kind(request.kind, variables_for(name))};
  add_managed_files(plan.files, {.name = name, .kind = request.kind, .variables = {}, .files = {}});
  require_free_folder(plan, request.folder);
  return plan;
}

}  // namespace cuweld

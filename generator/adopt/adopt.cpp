#include "adopt/adopt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adopt/cmake_subprojects.hpp"
#include "adopt/own_files.hpp"
#include "adopt/ported_build.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/fixes.hpp"
#include "scaffold/managed_files.hpp"
#include "scaffold/new_project.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/templates.hpp"
#include "support/encoding.hpp"

namespace cuweld {
namespace {

const std::string top_lists = "CMakeLists.txt";

void note_what_is_left(const SourceTree& tree, const IsOurs& is_ours, PortedBuild& build) {
  std::set<std::string> built;
  for (const PortedTarget& target : build.targets) {
    for (const PortedSource& source : target.sources) {
      built.insert(source.path);
    }
  }
  for (const PortedGpuFile& file : build.gpu_files) {
    built.insert(file.source.path);
  }
  std::vector<std::string> left;
  for (const SourceFile& file : tree.files()) {
    if (language_by_name(file.path) && !file.is_included && !built.contains(file.path)) {
      left.push_back(file.path);
    } else if (file.path.ends_with("/" + top_lists) && !is_ours(file.path)) {
      add_once(build.notes,
               "CMakeLists.txt files in subfolders were not read; to keep one, run cuweld adopt on "
               "its folder instead");
    }
  }
  if (!left.empty()) {
    build.notes.push_back("in no target: " + first_few(left, 20));
  }
}

/// For a tree that has no CMake project of its own.
PortedBuild write_new_lists(const SourceTree& tree, const AdoptRequest& request, bool is_project,
                            const IsOurs& is_ours, Manifest& manifest) {
  const bool has_cmake_below =
      !is_project && request.variables.empty() && has_cuda_projects_in_subfolders(tree);
  PortedBuild build = read_old_build(tree, request.variables, is_ours, has_cmake_below);
  if (build.form == PortedBuild::Form::cmake) {
    return convert_cmake(tree, manifest.name);
  }
  complete_from_sources(build, tree, request.fix);
  note_what_is_left(tree, is_ours, build);
  build.files.merge(write_cmake_lists(build, tree, manifest.name, is_ours));
  for (const auto& [path, content] : build.files) {
    manifest.files[path] = content_hash(content);
  }
  const auto has_sources = [](const PortedTarget& target) { return !target.sources.empty(); };
  build.origin += ": " + counted(std::ranges::count_if(build.targets, has_sources), "target");
  return build;
}

/// The hash of each file that an earlier adoption wrote.
using Recorded = std::map<std::string, std::string>;

bool is_unedited(Plan& plan, const Recorded& recorded, const std::string& path) {
  const auto hash = recorded.find(path);
  if (hash == recorded.end()) {
    return false;
  }
  const std::optional<std::string>& content = plan.read(path);
  return content && hash->second == content_hash(*content);
}

IsOurs what_is_ours(Plan& plan, const Recorded& recorded) {
  return [&plan, recorded](const std::string& path) {
    // A folder is cuweld's if cuweld wrote a file in it.
    const auto next = recorded.lower_bound(path + "/");
    const bool is_own_folder = next != recorded.end() && next->first.starts_with(path + "/");
    // The first release did not record the small files that it wrote there.
    const bool is_own_helper = !recorded.empty() && matches(path, "^cmake/(again|spellings)/");
    return !is_present(plan.root() / path) || is_own_folder || is_own_helper ||
           is_unedited(plan, recorded, path);
  };
}

void write_build_files(const SourceTree& tree, const PortedBuild& build, const IsOurs& is_ours,
                       Plan& plan) {
  for (const auto& [path, content] : build.files) {
    // The plan refuses to replace a file that it has not read.
    const SourceFile* const file = tree.at(path);
    if (file != nullptr && (build.form == PortedBuild::Form::cmake || is_ours(path))) {
      plan.rely_on(*file);
    }
    plan.write(path, content);
  }
}

void add_build(const SourceTree& tree, const AdoptRequest& request, bool is_project,
               Adoption& adoption) {
  const std::string folder_name = tree.root().filename().string();
  Manifest manifest{objection_to_name(folder_name) ? suggest_name(folder_name) : folder_name,
                    "adopted"};
  for (const std::string& variable : request.variables) {
    const std::size_t equals = variable.find('=');
    manifest.variables[variable.substr(0, equals)] = as_utf8(variable.substr(equals + 1));
  }
  const bool has_own_cmake = !is_project && tree.at(top_lists) != nullptr;
  // Tracing can take minutes, and a file that is saved meanwhile must not be taken for the old one.
  adoption.plan.read(top_lists);
  const IsOurs is_ours =
      what_is_ours(adoption.plan, is_project ? read_manifest(adoption.plan).files : Recorded{});
  const PortedBuild build = has_own_cmake
                                ? convert_cmake(tree, manifest.name)
                                : write_new_lists(tree, request, is_project, is_ours, manifest);
  adoption.summary = build.origin;
  adoption.notes = build.notes;
  adoption.missing_packages.assign(build.missing_packages.begin(), build.missing_packages.end());
  add_own_files(manifest, is_project, adoption);
  write_build_files(tree, build, is_ours, adoption.plan);
  if (fs::is_regular_file(tree.root() / "build")) {
    adoption.notes.emplace_back(
        "the presets build in build/, and a file has that name; rename it, or change binaryDir in "
        "CMakePresets.json");
  }
  if (has_own_cmake && !utf16_order(adoption.plan.read(top_lists).value_or("")).empty()) {
    adoption.notes.emplace_back(
        "CMakeLists.txt is in UTF-16, which CMake refuses; save it as UTF-8");
  }
}

/// Whether an adopted tree is to be read again: with other variables, and no edit to lose.
bool is_wanted_again(Plan& plan, const std::vector<std::string>& variables) {
  Manifest manifest = read_manifest(plan);
  const auto is_as_before = [&](const std::string& one) {
    return manifest.variables[one.substr(0, one.find('='))] == one.substr(one.find('=') + 1);
  };
  if (std::ranges::all_of(variables, is_as_before)) {
    return false;
  }
  // The project's own CMakeLists.txt is not recorded, and so counts as edited.
  manifest.files.try_emplace(top_lists);
  for (const auto& [path, hash] : manifest.files) {
    if (path.ends_with(top_lists) && plan.read(path) && !is_unedited(plan, manifest.files, path)) {
      throw Error(fmt::format("this tree is a cuweld project, and reading it again with other "
                              "variables would replace its {}",
                              path),
                  fmt::format("move {} away first", path));
    }
  }
  return true;
}

void require_readable_build_files(const SourceTree& tree) {
  for (const UnreadFile& file : tree.skipped()) {
    if (matches(file.path, R"((CMakeLists\.txt|proj|\.sln|akefile)$)")) {
      throw Error(fmt::format("{}:1: it {}", file.path, file.reason),
                  "restore it from version control, or move it out of the tree");
    }
  }
}

void keep_originals(Plan& plan, bool is_project) {
  std::vector<std::string> rewritten;
  for (const auto& [path, change] : plan.changes()) {
    const bool is_cuwelds_own = is_project && (path == manifest_name || path.ends_with(top_lists));
    if (change.before && !is_cuwelds_own) {
      rewritten.push_back(path);
    }
  }
  for (const std::string& path : rewritten) {
    const std::string copy = ".cuweld/originals/" + path;
    if (!is_present(plan.root() / copy)) {
      plan.keep_copy(path, copy);
    }
  }
}

}  // namespace

Adoption plan_adoption(const AdoptRequest& request) {
  const fs::path root = logical_path(request.folder);
  require_buildable_path(root);
  const Project tree(root);
  tree.require_none_held_open();
  require_readable_build_files(tree);
  Adoption adoption{Plan(root), {}, {}};
  const bool is_project = adoption.plan.read(std::string(manifest_name)).has_value();
  if (!is_project || is_wanted_again(adoption.plan, request.variables)) {
    add_build(tree, request, is_project, adoption);
  }
  if (request.fix) {
    const auto find = [](const Project& project) { return check(project).findings; };
    adoption.fixes = plan_fixes_until_settled(tree, find(tree), find, adoption.plan);
  }
  keep_originals(adoption.plan, is_project);
  return adoption;
}

}  // namespace cuweld

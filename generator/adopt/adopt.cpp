#include "adopt/adopt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "adopt/build.hpp"
#include "diagnose/diagnose.hpp"
#include "scaffold/managed_files.hpp"
#include "scaffold/new_project.hpp"
#include "scaffold/project_name.hpp"
#include "scaffold/templates.hpp"
#include "support/encoding.hpp"

namespace cuweld {
namespace {

const std::string top_lists = "CMakeLists.txt";
const std::string presets_file = "CMakePresets.json";

/// The first reader that finds anything to build. What the others said is kept.
Build read_build(const SourceTree& tree, const std::vector<std::string>& variables) {
  const std::vector<std::function<Build()>> readers = {
      [&] { return read_makefiles(tree, variables); }, [&] { return read_visual_studio(tree); },
      [&] { return read_loose_files(tree); }};
  std::vector<std::string> notes;
  for (const std::function<Build()>& read : readers) {
    Build build = read();
    build.notes.insert(build.notes.begin(), notes.begin(), notes.end());
    if (std::ranges::any_of(build.targets,
                            [](const BuildTarget& target) { return !target.sources.empty(); })) {
      return build;
    }
    notes = build.notes;
  }
  throw Error(fmt::format("{} has no C, C++, CUDA or Fortran source", tree.root().string()),
              "name the folder that has the code, or start afresh with cuweld new");
}

void note_what_is_left(const SourceTree& tree, Build& build) {
  std::set<std::string> built;
  for (const BuildTarget& target : build.targets) {
    for (const BuildSource& source : target.sources) {
      built.insert(source.path);
    }
  }
  std::vector<std::string> left;
  for (const SourceFile& file : tree.files()) {
    if (language_by_name(file.path) && !file.is_included && !built.contains(file.path)) {
      left.push_back(file.path);
    } else if (file.path.ends_with("/" + top_lists)) {
      add_once(build.notes,
               "CMakeLists.txt files in subfolders were not read; to keep one, run cuweld adopt on "
               "its folder instead");
    }
  }
  if (!left.empty()) {
    const std::size_t shown = std::min<std::size_t>(left.size(), 20);
    build.notes.push_back(
        fmt::format("in no target: {}{}",
                    fmt::join(left.begin(), left.begin() + static_cast<std::ptrdiff_t>(shown), " "),
                    shown < left.size() ? fmt::format(" and {} more", left.size() - shown) : ""));
  }
}

/// Adds cuweld's presets to the user's own, which win where a name is taken.
std::string merged_presets(const fs::path& root, const std::string& ours,
                           std::vector<std::string>& notes) {
  using Json = nlohmann::ordered_json;
  const SavedText saved(read_file(root / presets_file));
  Json merged;
  try {
    merged = Json::parse(as_utf8(saved.text()), nullptr, true, true);
    merged["version"] = std::max(merged.value("version", 0), 6);
    const Json added = Json::parse(replace_all(ours, "\"common\"", "\"cuweld-common\""));
    for (const char* const list :
         {"configurePresets", "buildPresets", "testPresets", "workflowPresets"}) {
      for (const Json& preset : added[list]) {
        if (std::ranges::none_of(merged[list], [&](const Json& own) {
              return own.value("name", "") == preset.value("name", "");
            })) {
          merged[list].push_back(preset);
        } else {
          add_once(notes, fmt::format("your preset {} was kept in place of cuweld's",
                                      preset["name"].dump()));
        }
      }
    }
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{}:{}: these are not valid presets", presets_file,
                            std::max(1, leading_number(search(error.what(), R"(line (\d+))")[1]))),
                "correct that line, or move the file away");
  }
  return saved.encode(saved.with_line_ends(merged.dump(2) + "\n"));
}

void add_build(const Project& tree, const std::vector<std::string>& variables, bool has_own_cmake,
               Adoption& adoption) {
  const fs::path& root = tree.root();
  const std::string name = objection_to_name(root.filename().string())
                               ? suggest_name(root.filename().string())
                               : root.filename().string();
  Manifest manifest{name, "adopted"};
  Build build = has_own_cmake ? convert_cmake(tree, name) : read_build(tree, variables);
  adoption.summary = build.origin;
  if (!has_own_cmake) {
    complete_from_sources(build, tree);
    note_what_is_left(tree, build);
    manifest.files[top_lists] =
        content_hash(build.files[top_lists] = write_cmake_lists(build, name));
    adoption.summary += ": " + counted(std::ranges::count_if(build.targets,
                                                             [](const BuildTarget& target) {
                                                               return !target.sources.empty();
                                                             }),
                                       "target");
  }
  for (const std::string& variable : variables) {
    manifest.variables[variable.substr(0, variable.find('='))] =
        as_utf8(variable.substr(variable.find('=') + 1));
  }

  FileSet merged = only_merged_files(render_kind("adopted", name));
  // The code has a style of its own.
  merged.erase(".clang-format");
  const bool is_again = fs::exists(root / manifest_name);
  if (fs::exists(root / presets_file) && !is_again) {
    build.files[presets_file] = merged_presets(root, merged[presets_file], build.notes);
  }
  std::erase_if(merged, [&](const auto& file) {
    return fs::exists(fs::symlink_status(root / file.first)) &&
           !fs::exists(root / ".cuweld/base" / file.first);
  });
  Plan managed{root};
  add_managed_files(managed, merged, manifest);
  for (const auto& [path, content] : managed.files) {
    if (!is_again || path == manifest_name) {
      adoption.plan.put(path, content);
    }
  }
  for (const auto& [path, content] : build.files) {
    adoption.plan.put(path, content);
  }
  if (fs::is_regular_file(root / "build")) {
    build.notes.emplace_back(
        "the presets build in build/, and a file has that name; rename it, or change binaryDir in "
        "CMakePresets.json");
  }
  if (has_own_cmake && !utf16_order(read_file(root / top_lists)).empty()) {
    build.notes.emplace_back("CMakeLists.txt is in UTF-16, which CMake refuses; save it as UTF-8");
  }
  adoption.notes = build.notes;
}

/// Whether an adopted tree is to be read again: with other variables, and no edit to lose.
bool is_wanted_again(const fs::path& root, const std::vector<std::string>& variables) {
  Manifest manifest = read_manifest(root);
  if (std::ranges::all_of(variables, [&](const std::string& one) {
        return manifest.variables[one.substr(0, one.find('='))] == one.substr(one.find('=') + 1);
      })) {
    return false;
  }
  if (fs::exists(root / top_lists) &&
      manifest.files[top_lists] != content_hash(read_file(root / top_lists))) {
    throw Error(
        "this tree is a cuweld project, and reading it again with other variables would replace "
        "its CMakeLists.txt",
        "move CMakeLists.txt away first");
  }
  return true;
}

}  // namespace

Adoption plan_adoption(const fs::path& folder, const std::vector<std::string>& variables,
                       bool fix) {
  const fs::path root = logical_path(folder);
  require_buildable_path(root);
  const Project tree(root);
  for (const std::string& reason : tree.skipped()) {
    if (const Match file =
            search(reason, R"(^(.*(?:CMakeLists\.txt|proj|\.sln|akefile)) (is .*))")) {
      throw Error(fmt::format("{}:1: it {}", file[1], file[2]),
                  "restore it from version control, or move it out of the tree");
    }
  }
  Adoption adoption{{root}, {}, {}};
  const bool is_project = fs::exists(root / manifest_name);
  if (!is_project || is_wanted_again(root, variables)) {
    add_build(tree, variables, !is_project && tree.at(top_lists) != nullptr, adoption);
  }
  for (const auto& [path, content] : fix ? certain_fixes(check(tree)) : FileSet()) {
    if (is_inside(fs::canonical(root / path), fs::canonical(root))) {
      adoption.plan.put(path, content);
    }
  }
  for (const auto& [path, content] : adoption.plan.before) {
    const bool is_cuwelds_own = is_project && (path == manifest_name || path == top_lists);
    if (!is_cuwelds_own && !fs::exists(root / ".cuweld/originals" / path)) {
      adoption.plan.files[".cuweld/originals/" + path] = content;
    }
  }
  return adoption;
}

}  // namespace cuweld

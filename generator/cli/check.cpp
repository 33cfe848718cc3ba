#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/report.hpp"
#include "scaffold/plan.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

/// The folder that findings are relative to, and the parts of it that were asked about.
std::pair<fs::path, std::vector<fs::path>> scope_of(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (!fs::exists(path)) {
      throw Error(fmt::format("there is no '{}'", path),
                  "name files or folders, or nothing for the current folder");
    }
  }
  if (paths.size() <= 1 && (paths.empty() || fs::is_directory(paths[0]))) {
    return {paths.empty() ? "." : paths[0], {"."}};
  }
  fs::path root = logical_path(".");
  if (!std::ranges::all_of(
          paths, [&](const std::string& path) { return is_inside(logical_path(path), root); })) {
    root = logical_path(paths[0]).parent_path();
  }
  std::vector<fs::path> parts;
  for (const std::string& path : paths) {
    while (!is_inside(logical_path(path), root)) {
      root = root.parent_path();
    }
  }
  std::ranges::transform(paths, std::back_inserter(parts), [&](const std::string& path) {
    return logical_path(path).lexically_relative(root);
  });
  return {root == logical_path(".") ? "." : root, parts};
}

int check_paths(const std::vector<std::string>& paths, bool json, bool fix, bool dry_run) {
  const auto scope = scope_of(paths);
  const fs::path& root = scope.first;
  if (fix && !dry_run) {
    finish_interrupted(root);
  }
  // A file is judged beside the rest of its project, which may declare or build it.
  std::vector<fs::path> read = scope.second;
  read.emplace_back(".");
  const Project project(root, read, scope.second[0] == "." ? SIZE_MAX : most_entries_to_explain);
  Findings findings = check(project);
  std::erase_if(findings, [&](const Finding& one) {
    return std::ranges::none_of(
        scope.second, [&](const fs::path& part) { return is_inside(one.place.path(), part); });
  });
  for (const std::string& reason : project.skipped()) {
    print_progress("note: not checked: " + reason);
  }
  if (fix) {
    Plan plan{logical_path(root)};
    for (const auto& [path, content] : certain_fixes(findings)) {
      plan.put(path, content);
    }
    if (dry_run) {
      print_result(show(plan));
      return 0;
    }
    apply(plan, "check");
    print_progress(fmt::format(
        "Fixed {} in {}.",
        counted(
            std::erase_if(findings, [](const Finding& one) { return !one.replacement.empty(); }),
            "place"),
        counted(plan.files.size(), "file")));
  }
  if (json) {
    print_result(to_text(to_json(findings)));
  } else {
    print_result(findings.empty() ? fmt::format("Found no mistake in {}.\n",
                                                counted(project.files().size(), "file"))
                                  : as_compiler_lines(findings, root));
  }
  return has_error(findings) ? 1 : 0;
}

}  // namespace

Action define_check(CLI::App& command) {
  CLI::Option* paths =
      add_words(command, "PATH", "Files or folders; by default, the current folder");
  CLI::Option* fix = command.add_flag("--fix")->description("Make the edits that are certain");
  CLI::Option* dry_run = add_dry_run(command)->needs(fix);
  CLI::Option* json = add_json(command);
  return [=] {
    return check_paths(paths->results(), json->count() > 0, fix->count() > 0, dry_run->count() > 0);
  };
}

}  // namespace cuweld

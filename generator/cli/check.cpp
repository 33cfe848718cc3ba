#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/fixes.hpp"
#include "diagnose/report.hpp"
#include "scaffold/turn.hpp"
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
      if (!root.has_relative_path()) {
        throw Error("these paths are on different drives",
                    "check each drive's files by themselves");
      }
      root = root.parent_path();
    }
  }
  std::ranges::transform(paths, std::back_inserter(parts), [&](const std::string& path) {
    return logical_path(path).lexically_relative(root);
  });
  return {root == logical_path(".") ? "." : root, parts};
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    print_progress("note: " + note);
  }
}

void fix_what_is_certain(const Turn& turn, const fs::path& root, bool dry_run, Findings& findings) {
  const std::size_t before = findings.size();
  Plan plan(logical_path(root));
  print_notes(plan_certain_fixes(findings, plan));
  turn.carry_out(plan);
  if (!dry_run) {
    print_progress(fmt::format("Fixed {} in {}.", counted(before - findings.size(), "place"),
                               counted(plan.changes().size(), "file")));
  }
}

int check_paths(const std::vector<std::string>& paths, bool json, bool fix, bool dry_run) {
  const auto scope = scope_of(paths);
  const fs::path& root = scope.first;
  std::optional<Turn> turn;
  if (fix) {
    turn.emplace(root, "check --fix", dry_run);
  }
  // A file is judged beside the rest of its project, which may declare or build it.
  std::vector<fs::path> read = scope.second;
  read.emplace_back(".");
  const Project project(root, read, scope.second[0] == "." ? SIZE_MAX : most_entries_to_explain);
  Checked checked = check(project);
  const auto is_out_of_scope = [&](const Finding& one) {
    return std::ranges::none_of(
        scope.second, [&](const fs::path& part) { return is_inside(one.place.path(), part); });
  };
  std::erase_if(checked.findings, is_out_of_scope);
  std::erase_if(checked.skipped, is_out_of_scope);
  for (const UnreadFile& file : project.skipped()) {
    print_progress(fmt::format("note: not checked: {} {}", file.path, file.reason));
  }
  print_notes(project.build().notes);
  print_notes(notes_on_skipped(checked.skipped));
  if (turn) {
    fix_what_is_certain(*turn, root, dry_run, checked.findings);
  }
  if (dry_run) {
    return 0;
  }
  if (json) {
    nlohmann::ordered_json report = to_json(checked.findings);
    report["skipped"] = skipped_to_json(checked.skipped);
    print_result(to_text(report));
  } else if (checked.findings.empty()) {
    print_result(fmt::format("Found no mistake in {}.\n", counted(project.files().size(), "file")));
  } else {
    print_result(as_compiler_lines(checked.findings, root));
  }
  return has_error(checked.findings) ? 1 : 0;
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

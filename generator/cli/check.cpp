#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/fixes.hpp"
#include "diagnose/report.hpp"
#include "diagnose/sarif.hpp"
#include "scaffold/turn.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

enum class ReportForm { lines, json, sarif };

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

/// What was passed over, apart from the checks that were skipped.
std::vector<std::string> notes_on_reading(const Project& project) {
  std::vector<std::string> notes;
  for (const UnreadFile& file : project.skipped()) {
    notes.push_back(fmt::format("not checked: {} {}", file.path, file.reason));
  }
  notes.insert(notes.end(), project.build().notes.begin(), project.build().notes.end());
  return notes;
}

std::string report_on(const Project& project, const Checked& checked, ReportForm form) {
  if (form == ReportForm::sarif) {
    return to_text(to_sarif(checked, notes_on_reading(project), project.root()));
  }
  if (form == ReportForm::json) {
    nlohmann::ordered_json report = to_json(checked.findings);
    report["skipped"] = skipped_to_json(checked.skipped);
    return to_text(report);
  }
  if (checked.findings.empty()) {
    return fmt::format("Found no mistake in {}.\n", counted(project.files().size(), "file"));
  }
  return as_compiler_lines(checked.findings, project.root());
}

Checked check_parts(const Project& project, const std::vector<fs::path>& parts) {
  Checked checked = check(project);
  const auto is_out_of_scope = [&](const Finding& one) {
    return std::ranges::none_of(
        parts, [&](const fs::path& part) { return is_inside(one.place.path(), part); });
  };
  std::erase_if(checked.findings, is_out_of_scope);
  std::erase_if(checked.skipped, is_out_of_scope);
  return checked;
}

/// A folder's sources, and what `check` finds in those that were asked about.
struct Inspection {
  Inspection(const fs::path& root, const std::vector<fs::path>& asked)
      : project(root, with_rest_of_folder(asked),
                asked[0] == "." ? SIZE_MAX : most_entries_to_explain),
        parts(asked),
        checked(check_parts(project, asked)) {}

  /// A file is judged beside the rest of its project, which may declare or build it.
  static std::vector<fs::path> with_rest_of_folder(std::vector<fs::path> asked) {
    asked.emplace_back(".");
    return asked;
  }

  Project project;
  std::vector<fs::path> parts;
  Checked checked;
};

/// Says whether any file has changed.
bool fix_what_is_certain(const Turn& turn, const Inspection& inspection, bool dry_run) {
  Plan plan(logical_path(inspection.project.root()));
  const auto find = [&](const Project& fixed) {
    return check_parts(fixed, inspection.parts).findings;
  };
  const Fixes fixes =
      plan_fixes_until_settled(inspection.project, inspection.checked.findings, find, plan);
  turn.carry_out(plan);
  std::ranges::for_each(fixes.lines, [](const std::string& line) { print_progress(line); });
  if (!dry_run) {
    print_progress(fmt::format("Fixed {} in {}.", counted(fixes.count, "place"),
                               counted(plan.changes().size(), "file")));
  }
  return !dry_run && !plan.empty();
}

int check_paths(const std::vector<std::string>& paths, ReportForm form, bool fix, bool dry_run) {
  const auto [root, parts] = scope_of(paths);
  std::optional<Turn> turn;
  if (fix) {
    turn.emplace(root, "check --fix", dry_run);
  }
  auto inspection = std::make_unique<Inspection>(root, parts);
  print_notes(notes_on_reading(inspection->project));
  print_notes(notes_on_skipped(inspection->checked.skipped));
  if (turn && fix_what_is_certain(*turn, *inspection, dry_run)) {
    // The edits have moved lines, and may have settled other findings too.
    inspection.reset();
    inspection = std::make_unique<Inspection>(root, parts);
  }
  if (dry_run) {
    return 0;
  }
  print_result(report_on(inspection->project, inspection->checked, form));
  return has_error(inspection->checked.findings) ? 1 : 0;
}

}  // namespace

Action define_check(CLI::App& command) {
  CLI::Option* paths =
      add_words(command, "PATH", "Files or folders; by default, the current folder");
  CLI::Option* fix = command.add_flag("--fix")->description("Make the edits that are certain");
  CLI::Option* dry_run = add_dry_run(command)->needs(fix);
  CLI::Option* json = add_json(command);
  CLI::Option* sarif = command.add_flag("--sarif")
                           ->description("Print the findings as SARIF, for code scanning")
                           ->excludes(json);
  return [=] {
    ReportForm form = ReportForm::lines;
    if (json->count() > 0) {
      form = ReportForm::json;
    } else if (sarif->count() > 0) {
      form = ReportForm::sarif;
    }
    return check_paths(paths->results(), form, fix->count() > 0, dry_run->count() > 0);
  };
}

}  // namespace cuweld

#include "adopt/adopt.hpp"

#include <algorithm>

#include "adopt/starting.hpp"
#include "adopt/verify.hpp"
#include "build/traced_text.hpp"
#include "cli/commands.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/report.hpp"
#include "scaffold/turn.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

AdoptRequest read_request(const std::vector<std::string>& words) {
  AdoptRequest request;
  bool has_folder = false;
  for (const std::string& word : words) {
    if (matches(word, R"(^[\w.-]+=)") && !fs::is_directory(word)) {
      request.variables.push_back(word);
    } else if (!has_folder && fs::is_directory(word)) {
      request.folder = word;
      has_folder = true;
    } else {
      throw Error(fmt::format("'{}' is neither the one folder to adopt nor VAR=value", word),
                  "write it as in: cuweld adopt my-code GPU=1");
    }
  }
  return request;
}

/// Prints a line for each target, and says whether all of them build.
bool verify(const Plan& plan) {
  const Verification verification = verify_build(plan);
  std::size_t built = 0;
  for (const TargetVerdict& verdict : verification.verdicts) {
    if (verdict.reason.empty()) {
      print_result(fmt::format("{}: builds\n", verdict.target));
      ++built;
      continue;
    }
    const std::string head = verdict.target.empty() ? "CMake cannot configure the project"
                                                    : verdict.target + ": does not build";
    print_result(fmt::format("{}: {}\n", head, verdict.reason));
    if (!verdict.fix.empty()) {
      print_result(fmt::format("  fix: {}\n", replace_all(verdict.fix, "\n", "\n      ")));
    }
  }
  const std::size_t count = verification.verdicts.size();
  if (count == 0 || !verification.verdicts[0].target.empty()) {
    print_result(fmt::format("Built {} of {} with {}.\n", built, counted(count, "target"),
                             verification.toolkit));
  }
  return built == count;
}

std::string command_to_build(const Project& project, const fs::path& folder) {
  std::vector<std::string> programs;
  std::optional<fs::path> start;
  for (const BuildTarget& target : project.build().targets) {
    if (target.type != BuildTarget::Type::program || has_unknown(target.name)) {
      continue;
    }
    if (programs.empty()) {
      start = folder_to_start_in(project, target);
    }
    add_once(programs, target.name);
  }
  std::string run = "cuweld run";
  if (programs.size() > 1) {
    run += " --target " + shell_quoted(programs[0]);
  }
  if (start) {
    const fs::path way_back = fs::path().lexically_relative(*start);
    return command_in((folder / *start).lexically_normal(), command_on(run, way_back));
  }
  const bool has_only_libraries = std::ranges::none_of(
      project.build().targets,
      [](const BuildTarget& target) { return target.type == BuildTarget::Type::program; });
  const bool is_known = !project.build().targets.empty();
  return command_on(has_only_libraries && is_known ? "cuweld adopt --verify" : run, folder);
}

/// Prints what `check` finds now, then `done` and the next step. Gives the exit status.
int report(const AdoptRequest& request, const Adoption& adoption, const std::string& done,
           bool verifies) {
  // The old build files no longer count.
  const Project project(request.folder, Project::BuildFiles::only_cmake);
  const Findings findings = check(project).findings;
  print_result(as_compiler_lines(findings, request.folder));
  for (const std::string& note : notes_on_starting(project, project.build())) {
    print_progress("note: " + note);
  }
  print_result(done + "\n");
  const bool has_failed = verifies ? !verify(Plan(adoption.plan.root())) : has_error(findings);

  std::string next = command_to_build(project, request.folder);
  const auto has_certain_fix = [](const Finding& one) { return !one.repair.empty(); };
  if (!request.fix && std::ranges::any_of(findings, has_certain_fix)) {
    next = command_on("cuweld adopt --fix", request.folder);
  } else if (!adoption.missing_packages.empty() && (has_failed || !verifies)) {
    next.insert(0, how_to_install(adoption.missing_packages) + ", then: ");
  } else if (has_failed) {
    next.insert(0, "mend the errors above, then: ");
  } else if (verifies && next.starts_with("cuweld adopt")) {
    next = "cmake --workflow --preset release";
  }
  print_result(fmt::format("Next: {}\n", next));
  return has_failed ? 1 : 0;
}

int adopt(const AdoptRequest& request, bool verifies, bool dry_run) {
  const Turn turn(request.folder, "adopt", dry_run);
  const Adoption adoption = plan_adoption(request);
  for (const std::string& note : adoption.notes) {
    print_progress("note: " + note);
  }
  turn.carry_out(adoption.plan);
  for (const std::string& line : adoption.fixes.lines) {
    print_progress(line);
  }
  if (dry_run) {
    return !verifies || verify(adoption.plan) ? 0 : 1;
  }
  std::string done = "This is a cuweld project already";
  if (!adoption.summary.empty()) {
    done = "Adopted " + adoption.summary;
  } else if (turn.has_finished_same_job()) {
    done = "Finished an adoption that was interrupted";
  }
  return report(request, adoption, done, verifies);
}

}  // namespace

Action define_adopt(CLI::App& command) {
  command.description(command.get_description() +
                      ". To read a Makefile, it runs the Makefile's own commands in a scratch "
                      "copy, so adopt only what you would run make in");
  CLI::Option* words = add_words(
      command, "DIR", "The tree, by default the current folder; then any VAR=value for make");
  CLI::Option* fix =
      command.add_flag("--fix")->description("Also make the edits to sources that are certain");
  CLI::Option* verifies =
      command.add_flag("--verify")
          ->description(
              "Then build a scratch copy, and say of each target that it builds, or why not");
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    AdoptRequest request = read_request(words->results());
    request.fix = !fix->empty();
    return adopt(request, !verifies->empty(), !dry_run->empty());
  };
}

}  // namespace cuweld

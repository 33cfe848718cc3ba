#include "adopt/adopt.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/report.hpp"
#include "support/terminal.hpp"

namespace cuweld {
namespace {

/// What `check` finds, without the old build files, which no longer count.
Findings check_adopted(const fs::path& root, std::optional<Project>& project) {
  Findings findings = check(project.emplace(root));
  std::erase_if(findings, [](const Finding& one) {
    return one.place.file != nullptr && one.place.file->kind > FileKind::cmake;
  });
  return findings;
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
  CLI::Option* dry_run = add_dry_run(command);

  return [=] {
    std::vector<std::string> folders = words->results();
    std::vector<std::string> variables;
    std::erase_if(folders, [&](const std::string& word) {
      return matches(word, R"(^[\w.-]+=)") && !fs::is_directory(word) &&
             !variables.emplace_back(word).empty();
    });
    const fs::path folder = folders.empty() ? "." : folders[0];
    if (folders.size() > 1 || !fs::is_directory(folder)) {
      throw Error(
          fmt::format("'{}' is neither the one folder to adopt nor VAR=value", folders.back()),
          "write it as in: cuweld adopt my-code GPU=1");
    }
    const bool was_finished = dry_run->empty() && finish_interrupted(folder) == "adopt";
    const Adoption adoption = plan_adoption(folder, variables, !fix->empty());
    for (const std::string& note : adoption.notes) {
      print_progress("note: " + note);
    }
    if (*dry_run) {
      print_result(show(adoption.plan));
      return 0;
    }
    apply(adoption.plan, "adopt");
    std::optional<Project> project;
    const Findings findings = check_adopted(folder, project);
    print_result(as_compiler_lines(findings, folder));
    const bool can_fix =
        std::ranges::any_of(findings, [](const Finding& one) { return !one.replacement.empty(); });
    const std::string done = !adoption.summary.empty() ? "Adopted " + adoption.summary
                             : was_finished            ? "Finished an adoption that was interrupted"
                                                       : "This is a cuweld project already";
    const std::string first = has_error(findings) ? "mend the errors above, then: " : "";
    print_result(fmt::format("{}\nNext: {}\n", done,
                             can_fix && fix->empty() ? command_on("cuweld adopt --fix", folder)
                                                     : first + command_on("cuweld run", folder)));
    return has_error(findings) ? 1 : 0;
  };
}

}  // namespace cuweld

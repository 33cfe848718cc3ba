#include "scaffold/diff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/installation.hpp"
#include "support/packages.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Runs git on files in a folder of their own, where no repository or setting of the user's
/// applies.
Outcome run_git(std::vector<std::string> arguments, const FileSet& files) {
  const TemporaryFolder folder;
  for (const auto& [name, content] : files) {
    write_file(folder.path() / name, content);
  }
  arguments.insert(arguments.begin(), "git");
  return run_process({arguments,
                      folder.path(),
                      {{"GIT_CONFIG_NOSYSTEM", "1"},
                       {"GIT_CONFIG_GLOBAL", "/dev/null"},
                       {"GIT_DIR", "none"},
                       {"GIT_EXTERNAL_DIFF", ""}}});
}

/// The range and the lines of a whole file, as one side of a hunk.
std::pair<std::string, std::string> whole(const std::string& content, char sign) {
  std::vector<std::string> lines = split(content, '\n');
  const bool is_cut_short = !lines.back().empty();
  if (!is_cut_short) {
    lines.pop_back();
  }
  std::string text;
  for (const std::string& line : lines) {
    text += sign + line + '\n';
  }
  return {fmt::format("{}{},{}", sign, lines.empty() ? 0 : 1, lines.size()),
          text + (is_cut_short ? "\\ No newline at end of file\n" : "")};
}

std::string hunks(const std::string& before, const std::string& after) {
  if (!before.empty() && !after.empty()) {
    const std::string diff =
        run_git({"diff", "--no-index", "--text", "a", "b"}, {{"a", before}, {"b", after}}).output;
    if (const std::size_t first = diff.find("\n@@"); first != std::string::npos) {
      return diff.substr(first + 1);
    }
  }
  const auto [old_range, old_lines] = whole(before, '-');
  const auto [new_range, new_lines] = whole(after, '+');
  return fmt::format("@@ {} {} @@\n{}{}", old_range, new_range, old_lines, new_lines);
}

}  // namespace

std::string as_diff(const Plan& plan) {
  std::vector<Plan::Change> changes = plan.checked_changes();
  std::ranges::sort(changes, {}, &Plan::Change::path);
  std::string diff;
  for (const Plan::Change& change : changes) {
    const std::string& path = change.path;
    const bool existed = change.before.has_value();
    const bool remains = change.after.has_value();
    const std::string before = change.before.value_or("");
    const std::string after = change.after.value_or("");
    diff += fmt::format("diff --git a/{0} b/{0}\n", path);
    if (existed != remains) {
      diff += fmt::format("{} file mode {}\n", existed ? "deleted" : "new",
                          change.is_executable ? 100755 : 100644);
    }
    if ((before + after).find('\0') != std::string::npos) {
      diff += fmt::format("Binary files a/{0} and b/{0} differ\n", path);
    } else if (before != after) {
      diff += fmt::format("--- {}\n+++ {}\n{}", existed ? "a/" + path : "/dev/null",
                          remains ? "b/" + path : "/dev/null", hunks(before, after));
    }
  }
  return diff;
}

Merged merge(const std::string& base, const std::string& yours, const std::string& theirs) {
  const Outcome outcome = run_git({"merge-file", "-p", "-L", "yours", "-L", "base", "-L",
                                   fmt::format("cuweld {}", version()), "yours", "base", "theirs"},
                                  {{"base", base}, {"yours", yours}, {"theirs", theirs}});
  // The status counts conflicts, up to 127.
  if (!outcome.trouble.empty() || outcome.status > 127) {
    throw Error(fmt::format("git is needed to merge your edits, and failed: {}{}", outcome.trouble,
                            trim(outcome.errors)),
                how_to_install(Package::git));
  }
  return {outcome.output, outcome.status > 0};
}

}  // namespace cuweld

// A worked example. `add kernel` creates src/k.cu and changes CMakeLists.txt, so it stages:
//
//   0.new     the bytes of src/k.cu
//   1.old     the bytes of CMakeLists.txt that the plan was made from
//   1.new     the bytes that it is to have
//   journal   "add kernel k", "+src/k.cu" and "+CMakeLists.txt", with zero bytes between them
//
// A path that is to be removed has "-" and no N.new. The journal appears last, by a rename, so a
// folder without one can be thrown away. Each N.new is used up as its file gets it, so those that
// remain after a kill are the work that is left.

#include "scaffold/journal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/diff.hpp"
#include "scaffold/transaction.hpp"
#include "support/file_identity.hpp"
#include "support/stopping.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

fs::path staging_of(const fs::path& root) { return root / staging_name; }
fs::path journal_of(const fs::path& root) { return staging_of(root) / "journal"; }
bool has_staging(const fs::path& root) {
  return !is_link(staging_of(root)) && fs::is_directory(staging_of(root));
}

/// One path of the journal.
struct Entry {
  Entry(const fs::path& root, std::size_t number, const std::string& line)
      : path(line.substr(1)),
        is_removal(line.starts_with('-')),
        file(real_place(root, path)),
        old_copy(staging_of(root) / fmt::format("{}.old", number)),
        new_copy(staging_of(root) / fmt::format("{}.new", number)) {}

  std::string path;
  bool is_removal;
  fs::path file;
  fs::path old_copy;
  fs::path new_copy;
};

/// An earlier run's folder is emptied and not removed, since it must mark a new project as
/// unfinished throughout.
void make_empty_staging(const fs::path& root, Transaction& work) {
  if (has_staging(root)) {
    fs::remove(journal_of(root));
    for (const fs::directory_entry& entry : fs::directory_iterator(staging_of(root))) {
      fs::remove_all(entry);
    }
  } else if (is_present(staging_of(root))) {
    throw Error(staging_of(root).string() + " is in the way", "remove it");
  }
  work.make_folders(staging_of(root));
}

void stage(const fs::path& root, const Plan::Change& change, const Entry& entry,
           Transaction& work) {
  fs::path model;
  if (change.before) {
    model = entry.file;
    work.create(entry.old_copy, *change.before, model);
  } else if (!change.copy_of.empty()) {
    model = root / change.copy_of;
  }
  if (change.after) {
    work.create(entry.new_copy, *change.after, model);
  }
  if (change.is_executable) {
    fs::permissions(entry.new_copy,
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
  }
}

/// `expected` is what the file holds now, or nothing if it is not there.
void carry_out(const Entry& entry, const std::optional<std::string>& expected, Transaction& work) {
  if (expected && !entry.is_removal) {
    work.replace(entry.file, *expected, entry.new_copy);
    return;
  }
  if (expected ? read_if_file(entry.file) != expected : is_present(entry.file)) {
    throw changed_meanwhile(entry.file);
  }
  if (entry.is_removal) {
    work.move(entry.file, entry.new_copy);
  } else {
    work.move(entry.new_copy, entry.file);
  }
}

void remove_staging(const fs::path& root) {
  std::error_code ignored;
  fs::remove(journal_of(root), ignored);
  fs::remove_all(staging_of(root), ignored);
}

/// Whether `present` is what overwrite_file() leaves when it is killed.
bool is_half_overwritten(std::string_view present, std::string_view before,
                         std::string_view after) {
  const std::size_t written = std::ranges::mismatch(present, after).in1 - present.begin();
  return present.substr(written) == before.substr(std::min(written, before.size()));
}

/// Puts the user's edit into the staged bytes as well, if the two changes do not meet.
bool merge_edit(const Entry& entry, const std::string& before, const std::string& present,
                const std::string& after) {
  try {
    const Merged merged = merge(before, present, after);
    if (!merged.has_conflict) {
      overwrite_file(entry.new_copy, merged.text);
    }
    return !merged.has_conflict;
  } catch (const Error&) {
    // Without git, or with a file that is not text, the user has to do it.
    return false;
  }
}

void leave_beside(const Entry& entry, Transaction& work, Recovery& recovery) {
  std::string ending = ".cuweld";
  for (int number = 2; is_present(entry.file.string() + ending); ++number) {
    ending = fmt::format(".cuweld{}", number);
  }
  work.move(entry.new_copy, entry.file.string() + ending);
  recovery.unfinished[entry.path] = entry.path + ending;
}

void finish_entry(const Entry& entry, Transaction& work, Recovery& recovery) {
  const std::optional<std::string> present = read_if_file(entry.file);
  const std::optional<std::string> before = read_if_file(entry.old_copy);
  if (entry.is_removal) {
    // An edit since shows that the file is still wanted.
    if (present && present == before) {
      carry_out(entry, present, work);
    }
    return;
  }
  if (!fs::is_regular_file(fs::symlink_status(entry.new_copy))) {
    return;
  }
  const std::string after = read_file(entry.new_copy);
  if (present == after) {
    return;
  }
  const bool is_replaceable = present && before && !is_read_only(entry.file);
  const bool is_still_free = !before && !is_present(entry.file);
  if (is_still_free || (is_replaceable && is_half_overwritten(*present, *before, after))) {
    carry_out(entry, present, work);
  } else if (is_replaceable && merge_edit(entry, *before, *present, after)) {
    carry_out(entry, present, work);
    recovery.merged.push_back(entry.path);
  } else {
    leave_beside(entry, work, recovery);
  }
}

}  // namespace

void apply_with_journal(const Plan& plan, const std::string& job) {
  const DeferredStop deferred_stop;
  const std::vector<Plan::Change> changes = plan.checked_changes();
  Transaction work;
  make_empty_staging(plan.root(), work);

  std::vector<Entry> entries;
  std::string journal = job;
  for (const Plan::Change& change : changes) {
    const std::string line = (change.after ? "+" : "-") + change.path;
    entries.emplace_back(plan.root(), entries.size(), line);
    stage(plan.root(), change, entries.back(), work);
    journal += '\0' + line;
  }
  work.create(staging_of(plan.root()) / "unfinished", journal);
  work.move(staging_of(plan.root()) / "unfinished", journal_of(plan.root()));

  for (std::size_t i = 0; i < changes.size(); ++i) {
    carry_out(entries[i], changes[i].before, work);
  }
  work.commit();
  remove_staging(plan.root());
}

Recovery finish_journal(const fs::path& root) {
  Recovery recovery;
  if (has_journal(root)) {
    const std::vector<std::string> lines = split(read_file(journal_of(root)), '\0');
    recovery.job = lines[0];
    for (std::size_t i = 1; i < lines.size(); ++i) {
      // If one file fails, the journal stays, and the next run goes on from that file.
      const DeferredStop deferred_stop;
      Transaction work;
      finish_entry(Entry(root, i - 1, lines[i]), work, recovery);
      work.commit();
    }
  }
  if (has_staging(root)) {
    remove_staging(root);
  }
  return recovery;
}

bool has_journal(const fs::path& root) { return has_staging(root) && fs::exists(journal_of(root)); }

bool was_interrupted(const Plan& plan) {
  if (!has_staging(plan.root())) {
    return false;
  }
  return std::ranges::all_of(files_below(plan.root()), [&](const fs::path& file) {
    if (*file.begin() == ".git" || *file.begin() == staging_name) {
      return true;
    }
    const auto planned = plan.changes().find(file.generic_string());
    return planned != plan.changes().end() &&
           read_if_file(plan.root() / file) == planned->second.after;
  });
}

}  // namespace cuweld

#include "scaffold/transaction.hpp"

#include "scaffold/plan.hpp"
#include "support/file_identity.hpp"

namespace cuweld {
namespace {

void rename_file(const fs::path& from, const fs::path& to) {
  std::error_code failure;
  fs::rename(from, to, failure);
  if (failure) {
    throw file_error("write", to, failure);
  }
}

void remove_if_possible(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace

Transaction::~Transaction() {
  while (!undo_steps_.empty()) {
    try {
      undo_steps_.back()();
      undo_steps_.pop_back();
    } catch (const std::exception&) {
      // The earlier steps made the journal, which lets the next run finish the job instead.
      return;
    }
  }
}

void Transaction::make_folders(const fs::path& folder) {
  if (fs::is_directory(folder)) {
    return;
  }
  if (folder == folder.parent_path()) {
    throw Error("there is no drive " + folder.string(),
                "check the path, and run the command again");
  }
  make_folders(folder.parent_path());
  std::error_code failure;
  if (fs::create_directory(folder, failure)) {
    undo_steps_.emplace_back([folder] { remove_if_possible(folder); });
  } else if (failure) {
    throw file_error("create the folder", folder, failure);
  }
}

void Transaction::create(const fs::path& file, std::string_view content, const fs::path& model) {
  undo_steps_.emplace_back([file] { remove_if_possible(file); });
  if (model.empty()) {
    write_file(file, content);
    return;
  }
  // A private file's bytes must not be readable in its copy, even for a moment.
  write_file(file, "");
  std::error_code has_no_modes;
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, has_no_modes);
  write_file(file, content);
  copy_identity(model, file);
}

void Transaction::move(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  rename_file(from, to);
  undo_steps_.emplace_back([from, to] { fs::rename(to, from); });
}

// A rename is preferred, since a kill cannot leave it half done.
void Transaction::replace(const fs::path& file, const std::string& expected,
                          const fs::path& staged) {
  const fs::path displaced = fs::path(staged).replace_extension(".displaced");
  fs::remove(displaced);
  if (read_if_file(file) != expected) {
    throw changed_meanwhile(file);
  }
  if (!can_take_the_place_of(staged, file)) {
    overwrite(file, expected, staged);
    return;
  }
  // A second name keeps hold of the file itself, with whatever an editor saves into it up to the
  // moment of the rename. A file system without hard links gets a copy.
  std::error_code has_no_links;
  fs::create_hard_link(file, displaced, has_no_links);
  if (has_no_links) {
    fs::copy_file(file, displaced);
  }
  undo_steps_.emplace_back([displaced] { fs::remove(displaced); });
  const std::string content = read_file(staged);
  rename_file(staged, file);
  undo_steps_.emplace_back([file, displaced, staged, content] {
    fs::rename(displaced, file);
    write_file(staged, content);
  });
  if (read_file(displaced) != expected) {
    throw changed_meanwhile(file);
  }
}

void Transaction::overwrite(const fs::path& file, const std::string& expected,
                            const fs::path& staged) {
  undo_steps_.emplace_back([file, expected] {
    // A file that could not be opened has nothing to take back, and would fail again.
    if (read_file(file) != expected) {
      overwrite_file(file, expected);
    }
  });
  overwrite_file(file, read_file(staged));
  move(staged, fs::path(staged).replace_extension(".used"));
}

}  // namespace cuweld

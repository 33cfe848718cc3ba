#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <map>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include "support/file_identity.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Attributes = std::map<std::string, std::string>;

#ifdef __linux__

/// Access control lists are among them.
Attributes attributes_of(const fs::path& file) {
  std::string names(XATTR_LIST_MAX, '\0');
  names.resize(std::max<ssize_t>(0, listxattr(file.c_str(), names.data(), names.size())));
  Attributes attributes;
  for (const std::string& name : split(names, '\0')) {
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t size = getxattr(file.c_str(), name.c_str(), value.data(), value.size());
    if (size >= 0) {
      attributes[name] = value.substr(0, size);
    }
  }
  return attributes;
}

void set_attributes(const fs::path& file, const Attributes& attributes) {
  for (const auto& [name, value] : attributes) {
    setxattr(file.c_str(), name.c_str(), value.data(), value.size(), 0);
  }
}

#else

Attributes attributes_of(const fs::path& /*file*/) { return {}; }
void set_attributes(const fs::path& /*file*/, const Attributes& /*attributes*/) {}

#endif

struct stat status_of(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) {
    throw file_error("read", file, {errno, std::generic_category()});
  }
  return status;
}

}  // namespace

bool is_read_only(const fs::path& file) {
  const mode_t write_bits = S_IWUSR | S_IWGRP | S_IWOTH;
  return (status_of(file).st_mode & write_bits) == 0 || access(file.c_str(), W_OK) != 0;
}

void copy_identity(const fs::path& original, const fs::path& copy) {
  const struct stat wanted = status_of(original);
  set_attributes(copy, attributes_of(original));
  // Only root can give a file away, but a member of its group can give it that.
  const auto same_owner = static_cast<uid_t>(-1);
  if (chown(copy.c_str(), wanted.st_uid, wanted.st_gid) != 0) {
    std::ignore = chown(copy.c_str(), same_owner, wanted.st_gid);
  }
  chmod(copy.c_str(), wanted.st_mode & ALLPERMS);
}

bool can_take_the_place_of(const fs::path& copy, const fs::path& original) {
  const struct stat ours = status_of(copy);
  const struct stat theirs = status_of(original);
  return theirs.st_nlink == 1 && ours.st_dev == theirs.st_dev && ours.st_uid == theirs.st_uid &&
         ours.st_gid == theirs.st_gid && ours.st_mode == theirs.st_mode &&
         attributes_of(copy) == attributes_of(original) &&
         access(original.parent_path().c_str(), W_OK) == 0;
}

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

fs::path spelled_as_on_disk(const fs::path& path) { return path; }

bool is_held_open(const fs::path& /*file*/, Access /*wanted*/) { return false; }

}  // namespace cuweld

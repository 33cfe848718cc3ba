#pragma once

#include "support/files.hpp"

// What a file has besides its bytes: its owner, mode, access lists, other names and locks.
namespace cuweld {

/// Whether the file is marked read-only, which holds for root too, or is not ours to write.
bool is_read_only(const fs::path& file);

/// Gives `copy` the owner, mode and extended attributes of `original`, as far as this user may.
void copy_identity(const fs::path& original, const fs::path& copy);

/// Whether renaming `copy` over `original` would change nothing but the bytes. It would not if the
/// original has other hard links, or anything that copy_identity() could not give the copy.
bool can_take_the_place_of(const fs::path& copy, const fs::path& original);

/// Whether it is a symlink or, on Windows, a junction.
bool is_link(const fs::path& path);

/// An absolute path with each part that exists in the letter case that the disk has, so that two
/// names of one file can be compared. Only Windows has several.
fs::path spelled_as_on_disk(const fs::path& path);

enum class Access { write, remove };

/// Whether another program has the file open in a way that forbids this. Only Windows has such
/// locks.
bool is_held_open(const fs::path& file, Access wanted);

}  // namespace cuweld

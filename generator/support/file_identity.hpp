#pragma once

#include <string_view>

#include "support/files.hpp"

// What a file has besides its bytes: its owner, mode, access lists and other names.
namespace cuweld {

/// Whether the file is marked read-only, which holds for root too, or is not ours to write.
bool is_read_only(const fs::path& file);

/// Gives `copy` the owner, mode and extended attributes of `original`, as far as this user may.
void copy_identity(const fs::path& original, const fs::path& copy);

/// Whether renaming `copy` over `original` would change nothing but the bytes. It would not if the
/// original has other hard links, or anything that copy_identity() could not give the copy.
bool can_take_the_place_of(const fs::path& copy, const fs::path& original);

/// Changes the bytes of the file itself. It is never emptied first, so a kill leaves the start of
/// the new bytes followed by the rest of the old.
void overwrite_file(const fs::path& file, std::string_view content);

}  // namespace cuweld

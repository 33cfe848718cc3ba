#include <windows.h>

#include <optional>
#include <vector>

#include "support/file_identity.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Why Windows would not open the file with these rights, or ERROR_SUCCESS.
DWORD objection_to_opening(const fs::path& file, DWORD rights) {
  HANDLE handle =
      CreateFileW(file.c_str(), rights, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    return GetLastError();
  }
  CloseHandle(handle);
  return ERROR_SUCCESS;
}

/// The folder's own entry for a file.
std::optional<WIN32_FIND_DATAW> entry_for(const fs::path& path) {
  WIN32_FIND_DATAW entry{};
  const bool is_pattern = path.native().find_first_of(L"*?<>\"") != std::wstring::npos;
  HANDLE search = is_pattern ? INVALID_HANDLE_VALUE : FindFirstFileW(path.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) {
    return std::nullopt;
  }
  FindClose(search);
  return entry;
}

}  // namespace

bool is_read_only(const fs::path& file) {
  const bool is_marked =
      (fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none;
  return is_marked || objection_to_opening(file, GENERIC_WRITE) == ERROR_ACCESS_DENIED;
}

void copy_identity(const fs::path& original, const fs::path& copy) {
  DWORD size = 0;
  GetFileSecurityW(original.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> access_list(size);
  if (GetFileSecurityW(original.c_str(), DACL_SECURITY_INFORMATION, access_list.data(), size,
                       &size) != 0) {
    SetFileSecurityW(copy.c_str(), DACL_SECURITY_INFORMATION, access_list.data());
  }
}

// A rename would lose the file's attributes and other streams. It also fails while any program has
// the file open, even one that lets others write, as virus scanners and indexers do.
bool can_take_the_place_of(const fs::path& /*copy*/, const fs::path& /*original*/) { return false; }

// GCC's std::filesystem knows no links on Windows.
bool is_link(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    return false;
  }
  // OneDrive's files have that attribute too, with a tag which says that they lead nowhere else.
  const DWORD tag = entry_for(path).value_or(WIN32_FIND_DATAW{}).dwReserved0;
  return tag == 0 || IsReparseTagNameSurrogate(tag) != 0;
}

fs::path spelled_as_on_disk(const fs::path& path) {
  fs::path spelled = to_upper(path.root_path().string());
  for (const fs::path& part : path.relative_path()) {
    const std::optional<WIN32_FIND_DATAW> entry = entry_for(spelled / part);
    spelled /= entry ? fs::path(entry->cFileName) : part;
  }
  return spelled;
}

bool is_held_open(const fs::path& file, Access wanted) {
  const DWORD rights = GENERIC_READ | (wanted == Access::write ? GENERIC_WRITE : DELETE);
  return objection_to_opening(file, rights) == ERROR_SHARING_VIOLATION;
}

}  // namespace cuweld

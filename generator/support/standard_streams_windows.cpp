#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <bit>

#include "support/standard_streams.hpp"
#include "support/wide_text_windows.hpp"

namespace cuweld {
namespace {

HANDLE handle_of(std::FILE* stream) {
  return std::bit_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

}  // namespace

void prepare_standard_streams() {
  // A log in UTF-16 and a diff must pass unchanged.
  for (std::FILE* const stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  for (std::FILE* const stream : {stdout, stderr}) {
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0) {
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
}

// The console's code page stays as it is, since a build that CMake configured under one code page
// misses changed headers under another.
bool write_text(std::FILE* stream, std::string_view text) {
  HANDLE handle = handle_of(stream);
  DWORD written = 0;
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0) {
    const std::wstring wide = wide_text(text);
    return WriteConsoleW(handle, wide.data(), wide.size(), &written, nullptr) != 0;
  }
  if (text.empty() || WriteFile(handle, text.data(), text.size(), &written, nullptr) != 0) {
    return true;
  }
  const DWORD cause = GetLastError();
  return cause == ERROR_NO_DATA || cause == ERROR_BROKEN_PIPE || cause == ERROR_INVALID_HANDLE;
}

}  // namespace cuweld

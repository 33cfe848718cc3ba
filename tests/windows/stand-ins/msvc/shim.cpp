// Stands in for cl.exe, link.exe and lib.exe. NAME.exe appends its arguments to the
// command in NAME.exe.command, which is UTF-16.

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

namespace {

const int longest_command = 32767;
// Three parts are joined here. It starts as zeros, so whatever is appended has a terminator.
wchar_t command[3 * longest_command];

int read_file(const wchar_t* name, void* contents, size_t limit) {
  FILE* file = _wfopen(name, L"rb");
  if (file == nullptr) {
    fprintf(stderr, "the stand-in cannot read %ls\n", name);
    exit(1);
  }
  const size_t size = fread(contents, 1, limit, file);
  fclose(file);
  return static_cast<int>(size);
}

wchar_t* own_arguments() {
  wchar_t* rest = GetCommandLineW();
  for (bool is_quoted = false; *rest != 0 && (is_quoted || *rest != L' '); ++rest) {
    if (*rest == L'"') is_quoted = !is_quoted;
  }
  return rest + wcsspn(rest, L" ");
}

// nvcc starts cl with `@"NAME.res" -FeNAME`. clang would differ from cl twice: it reads the file as
// UTF-8 and not in the system's code page, and it lets a -link there take what follows the file.
void append_arguments(wchar_t* arguments) {
  wchar_t* at = wcsstr(arguments, L"@\"");
  if (at == nullptr || wcsstr(at, L".res\"") == nullptr) {
    wcscat(command, arguments);
    return;
  }
  wchar_t* name = at + 2;
  wchar_t* closing_quote = wcschr(name, L'"');
  *at = *closing_quote = 0;
  wcscat(command, arguments);
  wcscat(command, closing_quote + 1);
  wcscat(command, L" ");
  static char bytes[longest_command];
  const int size = read_file(name, bytes, sizeof bytes);
  MultiByteToWideChar(CP_ACP, 0, bytes, size, command + wcslen(command), longest_command);
}

}  // namespace

int main() {
  static wchar_t program[longest_command];
  GetModuleFileNameW(nullptr, program, longest_command);
  wchar_t* arguments = own_arguments();
  // cl has no option for its version, so tools start it with no arguments and read this line.
  if (*arguments == 0 && _wcsicmp(wcsrchr(program, L'\\'), L"\\cl.exe") == 0) {
    fputs("Microsoft (R) C/C++ Optimizing Compiler Version 19.44.35207 for x64\n", stderr);
    return 0;
  }

  read_file(wcscat(program, L".command"), command, longest_command);
  append_arguments(arguments);

  STARTUPINFOW startup = {};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child = {};
  if (!CreateProcessW(nullptr, command, nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                      &child)) {
    fprintf(stderr, "the stand-in cannot start zig (error %lu)\n", GetLastError());
    return 1;
  }
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}

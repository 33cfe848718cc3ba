// Stands in for cl.exe, link.exe and lib.exe. NAME.exe appends its arguments to the
// command in NAME.exe.command, which is UTF-16.

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr int longest_command = 32767;

template <typename Text>
Text read_file(const std::wstring& name) {
  std::FILE* const file = _wfopen(name.c_str(), L"rb");
  if (file == nullptr) {
    std::fprintf(stderr, "the stand-in cannot read %ls\n", name.c_str());
    std::exit(1);
  }
  Text text(longest_command, 0);
  text.resize(std::fread(text.data(), sizeof text[0], text.size(), file));
  std::fclose(file);
  return text;
}

std::wstring own_arguments() {
  const wchar_t* rest = GetCommandLineW();
  for (bool is_quoted = false; *rest != 0 && (is_quoted || *rest != L' '); ++rest) {
    if (*rest == L'"') {
      is_quoted = !is_quoted;
    }
  }
  return rest + wcsspn(rest, L" ");
}

// nvcc starts cl with `@"NAME.res" -FeNAME`. clang would differ from cl twice: it reads the file as
// UTF-8 and not in the system's code page, and it lets a -link there take what follows the file.
std::wstring with_response_file_read(const std::wstring& arguments) {
  const std::size_t at = arguments.find(L"@\"");
  if (arguments.find(L".res\"", at) == std::wstring::npos) {
    return arguments;
  }
  const std::size_t name = at + 2;
  const std::size_t closing_quote = arguments.find(L'"', name);
  const auto bytes = read_file<std::string>(arguments.substr(name, closing_quote - name));
  const int size = static_cast<int>(bytes.size());
  std::wstring contents(bytes.size(), 0);
  contents.resize(MultiByteToWideChar(CP_ACP, 0, bytes.data(), size, contents.data(), size));
  return arguments.substr(0, at) + arguments.substr(closing_quote + 1) + L" " + contents;
}

}  // namespace

int main() {
  std::wstring program(longest_command, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), longest_command));
  const std::wstring arguments = own_arguments();
  // cl has no option for its version, so tools start it with no arguments and read this line.
  if (arguments.empty() && _wcsicmp(&program[program.rfind(L'\\')], L"\\cl.exe") == 0) {
    std::fputs("Microsoft (R) C/C++ Optimizing Compiler Version 19.44.35207 for x64\n", stderr);
    return 0;
  }
  std::wstring command =
      read_file<std::wstring>(program + L".command") + with_response_file_read(arguments);

  STARTUPINFOW startup = {};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child = {};
  if (CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                     &child) == 0) {
    std::fprintf(stderr, "the stand-in cannot start zig (error %lu)\n", GetLastError());
    return 1;
  }
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}

// Stands in for MSBuild, devenv and vswhere by replaying answers that a test has prepared.
//
// The answers lie in the folder "answers" beside the program. Asked to build NAME.vcxproj, it
// prints NAME.txt, and copies NAME.exe to where the build would leave its program. A NAME with no
// answers builds in silence. Asked anything else, it prints default.txt.

#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { longest = 1024 };

static void find_answer(wchar_t* path, const wchar_t* name, const wchar_t* ending) {
  wchar_t folder[longest];
  GetModuleFileNameW(NULL, folder, longest);
  *wcsrchr(folder, L'\\') = 0;
  // CMake gives each of its trial projects a name of its own.
  const wchar_t* const answered = wcsncmp(name, L"cmTC_", 5) == 0 ? L"cmTC" : name;
  swprintf(path, longest, L"%ls\\answers\\%ls%ls", folder, answered, ending);
}

static void print_answer(const wchar_t* name) {
  wchar_t path[longest];
  find_answer(path, name, L".txt");
  FILE* const answer = _wfopen(path, L"r");
  for (int letter = 0; answer != NULL && (letter = fgetc(answer)) != EOF;) {
    putchar(letter);
  }
}

static void leave_program(const wchar_t* name, const wchar_t* configuration) {
  const wchar_t* const folder = wcsncmp(name, L"CompilerId", 10) == 0 ? L"." : configuration;
  wchar_t answer[longest];
  wchar_t program[longest];
  find_answer(answer, name, L".exe");
  swprintf(program, longest, L"%ls\\%ls.exe", folder, name);
  CreateDirectoryW(folder, NULL);
  CopyFileW(answer, program, FALSE);
}

int wmain(int count, wchar_t** words) {
  const wchar_t* const setting = L"/p:Configuration=";
  const wchar_t* configuration = L"Debug";
  const wchar_t* name = L"default";
  for (int i = 1; i < count; ++i) {
    wchar_t* const ending = wcsrchr(words[i], L'.');
    if (wcsncmp(words[i], setting, wcslen(setting)) == 0) {
      configuration = words[i] + wcslen(setting);
    } else if (ending != NULL &&
               (wcsstr(ending, L"proj") != NULL || wcscmp(ending, L".sln") == 0)) {
      *ending = 0;
      name = words[i];
    } else if (_wcsicmp(words[i - 1], L"/project") == 0) {
      name = words[i];
    }
  }
  print_answer(name);
  if (wcscmp(name, L"default") != 0) {
    leave_program(name, configuration);
  }
  return 0;
}

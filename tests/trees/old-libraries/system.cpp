// What a small program asks of Windows about itself.
#include <windows.h>

#include <cassert>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int print(char (&to)[4], const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = _vscprintf(format, values);
  const int written = vsnprintf_s(to, _TRUNCATE, format, values);
  va_end(values);
  return length * written;
}

int main(int, char** arguments) {
  char path[MAX_PATH], small[4];
  assert(GetModuleFileName(NULL, path, MAX_PATH) == strlen(arguments[0]));
  assert(strcmp(path, arguments[0]) == 0);
  assert(GetCurrentDirectory(MAX_PATH, path) > 0 && strstr(arguments[0], path) == arguments[0]);
  assert(!CreateDirectory(path, NULL) && GetLastError() == ERROR_ALREADY_EXISTS);

  assert(strerror_s(small, ENOENT) == 0 && strcmp(small, "No ") == 0);
  assert(print(small, "%d", 12345) == -5 && strcmp(small, "123") == 0);
  char* value = NULL;
  size_t bytes = 0;
  _putenv_s("WORD", "four");
  assert(_dupenv_s(&value, &bytes, "WORD") == 0 && bytes == 5 && strcmp(value, "four") == 0);
  free(value);
  char setting[] = "WORD=five";
  _putenv(setting);
  setting[5] = 'h';
  assert(strcmp(getenv("WORD"), "five") == 0);

  CRITICAL_SECTION lock;
  InitializeCriticalSection(&lock);
  EnterCriticalSection(&lock);
  EnterCriticalSection(&lock);
  volatile LONG count = 1;
  assert(InterlockedIncrement(&count) == 2 && InterlockedExchangeAdd(&count, 3) == 2);
  assert(InterlockedDecrement(&count) == 4);
  MessageBox(NULL, "checked", "Result", MB_OK | MB_ICONINFORMATION);
}

// What small programs ask of Windows about the console, files, memory and their own process.

//: ULARGE_INTEGER
#ifndef _WIN32
typedef union _ULARGE_INTEGER {
  __extension__ struct {
    unsigned LowPart, HighPart;
  };
  unsigned long long QuadPart;
} ULARGE_INTEGER;
#endif

//: SetConsoleCP SetConsoleOutputCP CP_UTF8
#ifndef _WIN32
/* A terminal's encoding is its user's choice, so these report a failure. */
#define CP_UTF8 65001
static inline int SetConsoleOutputCP(unsigned page) {
  (void)page;
  return 0;
}
#define SetConsoleCP SetConsoleOutputCP
#endif

//: SetConsoleTitle SetConsoleTitleA
#ifndef _WIN32
#include <stdio.h>
static inline int SetConsoleTitleA(const char* title) {
  return cuweld_is_terminal(stdout) && printf("\033]0;%s\a", title) > 0;
}
#define SetConsoleTitle SetConsoleTitleA
#endif

//: Beep
#ifndef _WIN32
#include <stdio.h>
/* A terminal's bell has one pitch. */
static inline int Beep(unsigned hertz, unsigned milliseconds) {
  (void)hertz;
  const int has_rung = cuweld_is_terminal(stderr) && fputc('\a', stderr) != EOF;
  Sleep(milliseconds);
  return has_rung;
}
#endif

//: DeleteFile DeleteFileA
#ifndef _WIN32
#include <stdio.h>
#include <sys/stat.h>
static inline int DeleteFileA(const char* path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && remove(path) == 0;
}
#define DeleteFile DeleteFileA
#endif

//: CreateDirectory CreateDirectoryA
#ifndef _WIN32
#include <sys/stat.h>
static inline int CreateDirectoryA(const char* path, const void* security) {
  (void)security;
  return mkdir(path, 0777) == 0;
}
#define CreateDirectory CreateDirectoryA
#endif

//: ExitProcess
#ifndef _WIN32
#include <stdlib.h>
#define ExitProcess exit
#endif

//: MEMORYSTATUSEX GlobalMemoryStatusEx
#ifndef _WIN32
#include <sys/sysinfo.h>
typedef struct _MEMORYSTATUSEX {
  unsigned dwLength, dwMemoryLoad;
  unsigned long long ullTotalPhys, ullAvailPhys;
} MEMORYSTATUSEX;
static inline int GlobalMemoryStatusEx(MEMORYSTATUSEX* memory) {
  struct sysinfo machine;
  if (sysinfo(&machine) != 0) {
    return 0;
  }
  memory->ullTotalPhys = (unsigned long long)machine.totalram * machine.mem_unit;
  memory->ullAvailPhys = (unsigned long long)machine.freeram * machine.mem_unit;
  memory->dwMemoryLoad = (unsigned)(100 - 100 * memory->ullAvailPhys / memory->ullTotalPhys);
  return 1;
}
#endif

//: GetCurrentProcess GetCurrentThread
#ifndef _WIN32
static inline HANDLE GetCurrentProcess(void) { return (HANDLE)-1; }
static inline HANDLE GetCurrentThread(void) { return (HANDLE)-2; }
#endif

//: SetPriorityClass SetThreadPriority SetThreadAffinityMask HIGH_PRIORITY_CLASS
//: REALTIME_PRIORITY_CLASS THREAD_PRIORITY_HIGHEST THREAD_PRIORITY_TIME_CRITICAL
#ifndef _WIN32
#define HIGH_PRIORITY_CLASS 0x80
#define REALTIME_PRIORITY_CLASS 0x100
#define THREAD_PRIORITY_HIGHEST 2
#define THREAD_PRIORITY_TIME_CRITICAL 15
/* These only steady a benchmark's timings. They change nothing, and report a failure. */
static inline int SetPriorityClass(HANDLE owner, long long wish) {
  (void)owner;
  (void)wish;
  return 0;
}
#define SetThreadPriority SetPriorityClass
#define SetThreadAffinityMask SetPriorityClass
#endif

//: MAXINT MAXDWORD
#ifndef _WIN32
#define MAXDWORD 0xffffffffu
#ifndef MAXINT
#define MAXINT 0x7fffffff
#endif
#endif

//: ARRAYSIZE
#if !defined(_WIN32) && !defined(ARRAYSIZE)
#define ARRAYSIZE(array) (sizeof(array) / sizeof((array)[0]))
#endif

//: BITMAPINFO
#ifndef _WIN32
typedef struct tagBITMAPINFO {
  BITMAPINFOHEADER bmiHeader;
  RGBQUAD bmiColors[1];
} BITMAPINFO;
#endif

//: TIMECAPS timeGetDevCaps
#ifndef _WIN32
typedef struct timecaps_tag {
  unsigned wPeriodMin, wPeriodMax;
} TIMECAPS;
static inline unsigned timeGetDevCaps(TIMECAPS* milliseconds, unsigned bytes) {
  (void)bytes;
  milliseconds->wPeriodMin = 1;
  milliseconds->wPeriodMax = 1000000;
  return 0;
}
#endif

//: cuweld_read_link
#ifndef _WIN32
#include <stddef.h>
/* unistd.h would bring many names that programs from Windows use for their own. */
#ifdef __cplusplus
extern "C" long readlink(const char*, char*, size_t) noexcept;
#else
long readlink(const char*, char*, size_t);
#endif
/* It gives the length of the path, or 0 if that does not fit. */
static inline unsigned cuweld_read_link(const char* link, char* to, unsigned room) {
  const long length = readlink(link, to, room);
  if (length < 0 || length >= (long)room) {
    return 0;
  }
  to[length] = 0;
  return (unsigned)length;
}
#endif

//: GetModuleFileName GetModuleFileNameA
#ifndef _WIN32
static inline unsigned GetModuleFileNameA(const void* module, char* to, unsigned room) {
  return module ? 0 : cuweld_read_link("/proc/self/exe", to, room);
}
#define GetModuleFileName GetModuleFileNameA
#endif

//: GetCurrentDirectory GetCurrentDirectoryA
#ifndef _WIN32
static inline unsigned GetCurrentDirectoryA(unsigned room, char* to) {
  return cuweld_read_link("/proc/self/cwd", to, room);
}
#define GetCurrentDirectory GetCurrentDirectoryA
#endif

//: GetLastError ERROR_ALREADY_EXISTS
#ifndef _WIN32
#include <errno.h>
/* The numbers are those of errno. */
#define GetLastError() ((unsigned)errno)
#define ERROR_ALREADY_EXISTS ((unsigned)EEXIST)
#endif

//: MessageBox MessageBoxA MB_OK MB_ICONERROR MB_ICONSTOP MB_ICONWARNING MB_ICONEXCLAMATION
//: MB_ICONINFORMATION
#ifndef _WIN32
#include <stdio.h>
#define MB_OK 0
#define MB_ICONERROR 16
#define MB_ICONSTOP 16
#define MB_ICONWARNING 48
#define MB_ICONEXCLAMATION 48
#define MB_ICONINFORMATION 64
/* A box that only tells something becomes a line of text, and its button counts as pressed. */
static inline int MessageBoxA(const void* window, const char* text, const char* title, int style) {
  (void)window;
  (void)style;
  fprintf(stderr, "%s: %s\n", title ? title : "Error", text);
  return 1;
}
#define MessageBox MessageBoxA
#endif

//: DebugBreak
#ifndef _WIN32
#define DebugBreak() __builtin_trap()
#endif

//: GetCurrentProcessId GetCurrentThreadId
#ifndef _WIN32
#include <sys/syscall.h>
#include <unistd.h>
#define GetCurrentProcessId() ((unsigned)getpid())
#define GetCurrentThreadId() ((unsigned)syscall(SYS_gettid))
#endif

// What windows.h and its kin declare, and other systems can give in a few lines. A part whose name
// is a common word has the prefix windows_.

//: TRUE
#if !defined(_WIN32) && !defined(TRUE)
#define TRUE 1
#endif

//: FALSE
#if !defined(_WIN32) && !defined(FALSE)
#define FALSE 0
#endif

//: MAX_PATH
#if !defined(_WIN32) && !defined(MAX_PATH)
#define MAX_PATH 260
#endif

//: WINAPI
#if !defined(_WIN32) && !defined(WINAPI)
#define WINAPI
#endif

//: CALLBACK
#if !defined(_WIN32) && !defined(CALLBACK)
#define CALLBACK
#endif

//: APIENTRY
#if !defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY
#endif

//: _tmain
#if !defined(_WIN32) && !defined(_tmain)
#define _tmain main
#endif

//: _T
#if !defined(_WIN32) && !defined(_T)
#define _T(text) text
#endif

//: TEXT
#if !defined(_WIN32) && !defined(TEXT)
#define TEXT(text) text
#endif

//: _tprintf
#if !defined(_WIN32) && !defined(_tprintf)
#define _tprintf printf
#endif

//: _tcslen
#if !defined(_WIN32) && !defined(_tcslen)
#define _tcslen strlen
#endif

//: _tcscmp
#if !defined(_WIN32) && !defined(_tcscmp)
#define _tcscmp strcmp
#endif

//: _tcscpy
#if !defined(_WIN32) && !defined(_tcscpy)
#define _tcscpy strcpy
#endif

//: _tfopen
#if !defined(_WIN32) && !defined(_tfopen)
#define _tfopen fopen
#endif

//: _ttoi
#if !defined(_WIN32) && !defined(_ttoi)
#define _ttoi atoi
#endif

//: UNREFERENCED_PARAMETER
#if !defined(_WIN32) && !defined(UNREFERENCED_PARAMETER)
#define UNREFERENCED_PARAMETER(name) ((void)(name))
#endif

//: ZeroMemory CopyMemory
#include <string.h>

#ifndef _WIN32
#define ZeroMemory(bytes, count) ((void)memset(bytes, 0, count))
#define CopyMemory(to, from, count) ((void)memcpy(to, from, count))
#endif

//: windows_min
#if !defined(_WIN32) && defined(__cplusplus)
#include <type_traits>
/* Windows has a macro, which would break the standard headers here. */
template <class A, class B, class Both = typename std::common_type<A, B>::type,
          class = typename std::enable_if<std::is_arithmetic<Both>::value>::type>
#ifdef __CUDACC__
__host__ __device__
#endif
    constexpr Both
    min(A a, B b) {
  return (Both)a < (Both)b ? (Both)a : (Both)b;
}
#elif !defined(_WIN32) && !defined(min)
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif

//: windows_max
#if !defined(_WIN32) && defined(__cplusplus)
#include <type_traits>
/* Windows has a macro, which would break the standard headers here. */
template <class A, class B, class Both = typename std::common_type<A, B>::type,
          class = typename std::enable_if<std::is_arithmetic<Both>::value>::type>
#ifdef __CUDACC__
__host__ __device__
#endif
    constexpr Both
    max(A a, B b) {
  return (Both)a > (Both)b ? (Both)a : (Both)b;
}
#elif !defined(_WIN32) && !defined(max)
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif

//: Sleep
#ifndef _WIN32
#include <poll.h>
static inline void Sleep(unsigned milliseconds) { poll(0, 0, (int)milliseconds); }
#endif

//: cuweld_ticks
#ifndef _WIN32
#include <sys/time.h>
#include <time.h>
/* Ten million to a second, as Windows counts. Strict ISO C hides the steady clock. */
static inline long long cuweld_ticks(void) {
#ifdef CLOCK_MONOTONIC
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 10000000LL + now.tv_nsec / 100;
#else
  struct timeval now;
  gettimeofday(&now, NULL);
  return now.tv_sec * 10000000LL + now.tv_usec * 10;
#endif
}
#endif

//: GetTickCount GetTickCount64 timeGetTime
#ifndef _WIN32
static inline unsigned long long GetTickCount64(void) {
  return (unsigned long long)cuweld_ticks() / 10000;
}
static inline unsigned GetTickCount(void) { return (unsigned)GetTickCount64(); }
static inline unsigned timeGetTime(void) { return GetTickCount(); }
#endif

//: timeBeginPeriod timeEndPeriod
#ifndef _WIN32
#define timeBeginPeriod(milliseconds) ((void)(milliseconds))
#define timeEndPeriod(milliseconds) ((void)(milliseconds))
#endif

//: LARGE_INTEGER
#ifndef _WIN32
typedef union _LARGE_INTEGER {
  __extension__ struct {
    unsigned LowPart;
    int HighPart;
  };
  long long QuadPart;
} LARGE_INTEGER;
#endif

//: QueryPerformanceCounter QueryPerformanceFrequency
#include <string.h>

#ifndef _WIN32
/* Callers often pass a cast pointer to a plain integer, which only memcpy may write through. */
static inline int QueryPerformanceCounter(LARGE_INTEGER* count) {
  const long long now = cuweld_ticks();
  memcpy(count, &now, sizeof now);
  return 1;
}
static inline int QueryPerformanceFrequency(LARGE_INTEGER* frequency) {
  const long long in_a_second = 10000000;
  memcpy(frequency, &in_a_second, sizeof in_a_second);
  return 1;
}
#endif

//: SYSTEMTIME GetLocalTime GetSystemTime
#ifndef _WIN32
#include <sys/time.h>
#include <time.h>
typedef struct _SYSTEMTIME {
  unsigned short wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME;
static inline void cuweld_date(SYSTEMTIME* date, struct tm* (*split)(const time_t*)) {
  struct timeval now;
  gettimeofday(&now, NULL);
  const struct tm* parts = split(&now.tv_sec);
  date->wYear = (unsigned short)(parts->tm_year + 1900);
  date->wMonth = (unsigned short)(parts->tm_mon + 1);
  date->wDayOfWeek = (unsigned short)parts->tm_wday;
  date->wDay = (unsigned short)parts->tm_mday;
  date->wHour = (unsigned short)parts->tm_hour;
  date->wMinute = (unsigned short)parts->tm_min;
  date->wSecond = (unsigned short)parts->tm_sec;
  date->wMilliseconds = (unsigned short)(now.tv_usec / 1000);
}
static inline void GetLocalTime(SYSTEMTIME* date) { cuweld_date(date, localtime); }
static inline void GetSystemTime(SYSTEMTIME* date) { cuweld_date(date, gmtime); }
#endif

//: OutputDebugString OutputDebugStringA
#ifndef _WIN32
/* On Windows too, only a debugger shows the text. */
#define OutputDebugString(text) ((void)(text))
#define OutputDebugStringA(text) ((void)(text))
#endif

//: BITMAPFILEHEADER BITMAPINFOHEADER RGBQUAD RGBTRIPLE BI_RGB
#ifndef _WIN32
typedef struct __attribute__((packed, aligned(2))) tagBITMAPFILEHEADER {
  unsigned short bfType;
  unsigned bfSize;
  unsigned short bfReserved1, bfReserved2;
  unsigned bfOffBits;
} BITMAPFILEHEADER;
typedef struct tagBITMAPINFOHEADER {
  unsigned biSize;
  int biWidth, biHeight;
  unsigned short biPlanes, biBitCount;
  unsigned biCompression, biSizeImage;
  int biXPelsPerMeter, biYPelsPerMeter;
  unsigned biClrUsed, biClrImportant;
} BITMAPINFOHEADER;
typedef struct tagRGBQUAD {
  unsigned char rgbBlue, rgbGreen, rgbRed, rgbReserved;
} RGBQUAD;
typedef struct tagRGBTRIPLE {
  unsigned char rgbtBlue, rgbtGreen, rgbtRed;
} RGBTRIPLE;
#define BI_RGB 0
#endif

//: cuweld_key
#include <stdio.h>

#ifndef _WIN32
/* The terminal's header has macros with names that programs give to their own variables. */
#pragma push_macro("B0")
#pragma push_macro("VMIN")
#undef B0
#undef VMIN
#include <poll.h>
#include <termios.h>
/* Reads a key without waiting for Enter, or else only says whether one was pressed. */
static inline int cuweld_key(int reads) {
  struct termios before;
  fflush(stdout);
  if (tcgetattr(0, &before) != 0) {
    return reads ? getchar() : 0;
  }
  struct termios raw = before;
  raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
  raw.c_iflag &= ~(tcflag_t)ICRNL;
  raw.c_cc[VMIN] = 1;
  tcsetattr(0, TCSANOW, &raw);
  struct pollfd keyboard = {0, POLLIN, 0};
  const int result = reads ? getchar() : poll(&keyboard, 1, 0) > 0;
  tcsetattr(0, TCSANOW, &before);
  return result;
}
#pragma pop_macro("B0")
#pragma pop_macro("VMIN")
#endif

//: getch
#ifndef _WIN32
static inline int getch(void) { return cuweld_key(1); }
#endif

//: _getch
#ifndef _WIN32
static inline int _getch(void) { return cuweld_key(1); }
#endif

//: kbhit
#ifndef _WIN32
static inline int kbhit(void) { return cuweld_key(0); }
#endif

//: _kbhit
#ifndef _WIN32
static inline int _kbhit(void) { return cuweld_key(0); }
#endif

//: getche _getche
#include <stdio.h>

#ifndef _WIN32
static inline int _getche(void) {
  const int key = cuweld_key(1);
  return key == EOF ? key : putchar(key);
}
#define getche _getche
#endif

//: windows_mkdir
#if !defined(_WIN32) && defined(__cplusplus)
#include <sys/stat.h>
inline int mkdir(const char* path) { return mkdir(path, 0777); }
#endif

//: _CrtSetDbgFlag _CrtDumpMemoryLeaks _CrtSetBreakAlloc _ASSERT _ASSERTE
#ifndef _WIN32
/* As in a Release build, these do nothing. */
#define _CrtSetDbgFlag(flags) ((void)0)
#define _CrtDumpMemoryLeaks() ((void)0)
#define _CrtSetBreakAlloc(number) ((void)0)
#define _ASSERT(condition) ((void)0)
#define _ASSERTE(condition) ((void)0)
#endif

//: _rotl _rotr
#if !defined(_WIN32) && !defined(_rotl)
static inline unsigned _rotl(unsigned bits, int by) {
  return bits << (by & 31) | bits >> (-by & 31);
}
static inline unsigned _rotr(unsigned bits, int by) {
  return bits >> (by & 31) | bits << (-by & 31);
}
#endif

//: FILETIME GetSystemTimeAsFileTime
#ifndef _WIN32
#include <stddef.h>
#include <sys/time.h>
typedef struct _FILETIME {
  unsigned dwLowDateTime, dwHighDateTime;
} FILETIME;
/* Windows counts tenths of microseconds since 1601. */
static inline void GetSystemTimeAsFileTime(FILETIME* moment) {
  struct timeval now;
  gettimeofday(&now, NULL);
  const long long ticks = (now.tv_sec + 11644473600LL) * 10000000 + now.tv_usec * 10;
  moment->dwLowDateTime = (unsigned)ticks;
  moment->dwHighDateTime = (unsigned)(ticks >> 32);
}
#endif

//: SYSTEM_INFO GetSystemInfo
#ifndef _WIN32
#include <sys/sysinfo.h>
typedef struct _SYSTEM_INFO {
  unsigned dwNumberOfProcessors;
} SYSTEM_INFO;
static inline void GetSystemInfo(SYSTEM_INFO* machine) {
  machine->dwNumberOfProcessors = (unsigned)get_nprocs();
}
#endif

//: GetStdHandle STD_OUTPUT_HANDLE STD_ERROR_HANDLE
#ifndef _WIN32
#include <stdio.h>
#define STD_OUTPUT_HANDLE stdout
#define STD_ERROR_HANDLE stderr
static inline HANDLE GetStdHandle(FILE* stream) { return stream; }
#endif

//: cuweld_is_terminal
#ifndef _WIN32
#include <stdio.h>
/* unistd.h would bring many names that programs from Windows use for their own. */
#ifdef __cplusplus
extern "C" int isatty(int) noexcept;
#else
int isatty(int);
#endif
static inline int cuweld_is_terminal(HANDLE console) { return isatty(console == stderr ? 2 : 1); }
#endif

//: COORD SetConsoleCursorPosition
#ifndef _WIN32
#include <stdio.h>
typedef struct _COORD {
  short X, Y;
} COORD;
static inline int SetConsoleCursorPosition(HANDLE console, COORD place) {
  return cuweld_is_terminal(console) &&
         fprintf((FILE*)console, "\033[%d;%dH", place.Y + 1, place.X + 1) > 0;
}
#endif

//: SetConsoleTextAttribute FOREGROUND_BLUE FOREGROUND_GREEN FOREGROUND_RED FOREGROUND_INTENSITY
//: BACKGROUND_BLUE BACKGROUND_GREEN BACKGROUND_RED BACKGROUND_INTENSITY
#ifndef _WIN32
#include <stdio.h>
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128
/* A terminal's colours have red where those of Windows have blue. */
static inline int cuweld_colour(int bits) {
  return (bits & 8 ? 60 : 0) + (bits & 1) * 4 + (bits & 2) + (bits & 4) / 4;
}
static inline int SetConsoleTextAttribute(HANDLE console, int colours) {
  return cuweld_is_terminal(console) &&
         fprintf((FILE*)console, "\033[%d;%dm", 30 + cuweld_colour(colours),
                 colours & 0xf0 ? 40 + cuweld_colour(colours >> 4) : 49) > 0;
}
#endif

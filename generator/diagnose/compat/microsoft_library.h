// What else Microsoft's C library adds to the standard headers.

//: _countof
#if !defined(_WIN32) && !defined(_countof)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#endif

//: __min
#if !defined(_WIN32) && !defined(__min)
#define __min(a, b) ((a) < (b) ? (a) : (b))
#endif

//: __max
#if !defined(_WIN32) && !defined(__max)
#define __max(a, b) ((a) > (b) ? (a) : (b))
#endif

//: _MAX_PATH
#if !defined(_WIN32) && !defined(_MAX_PATH)
#define _MAX_PATH 260
#endif

//: _stricmp
#ifndef _WIN32
#include <strings.h>
#define _stricmp strcasecmp
#endif

//: stricmp
#ifndef _WIN32
#include <strings.h>
#define stricmp strcasecmp
#endif

//: _strcmpi
#ifndef _WIN32
#include <strings.h>
#define _strcmpi strcasecmp
#endif

//: strcmpi
#ifndef _WIN32
#include <strings.h>
#define strcmpi strcasecmp
#endif

//: _strnicmp
#ifndef _WIN32
#include <strings.h>
#define _strnicmp strncasecmp
#endif

//: strnicmp
#ifndef _WIN32
#include <strings.h>
#define strnicmp strncasecmp
#endif

//: _strdup
#ifndef _WIN32
#include <string.h>
#define _strdup strdup
#endif

//: _snprintf
#ifndef _WIN32
#include <stdio.h>
#define _snprintf snprintf
#endif

//: _vsnprintf
#ifndef _WIN32
#include <stdio.h>
#define _vsnprintf vsnprintf
#endif

//: _fileno
#ifndef _WIN32
#include <stdio.h>
#define _fileno fileno
#endif

//: _popen
#ifndef _WIN32
#include <stdio.h>
#define _popen popen
#endif

//: _pclose
#ifndef _WIN32
#include <stdio.h>
#define _pclose pclose
#endif

//: _fseeki64
#ifndef _WIN32
#include <stdio.h>
#define _fseeki64 fseeko
#endif

//: _ftelli64
#ifndef _WIN32
#include <stdio.h>
#define _ftelli64 ftello
#endif

//: _atoi64
#ifndef _WIN32
#include <stdlib.h>
#define _atoi64 atoll
#endif

//: _strtoi64
#ifndef _WIN32
#include <stdlib.h>
#define _strtoi64 strtoll
#endif

//: _strtoui64
#ifndef _WIN32
#include <stdlib.h>
#define _strtoui64 strtoull
#endif

//: _abs64
#ifndef _WIN32
#include <stdlib.h>
#define _abs64 llabs
#endif

//: _isnan
#ifndef _WIN32
#include <math.h>
#define _isnan(x) __builtin_isnan(x)
#endif

//: _finite
#ifndef _WIN32
#include <math.h>
#define _finite(x) __builtin_isfinite(x)
#endif

//: _hypot
#ifndef _WIN32
#include <math.h>
#define _hypot hypot
#endif

//: _copysign
#ifndef _WIN32
#include <math.h>
#define _copysign copysign
#endif

//: CLK_TCK
#ifndef _WIN32
#include <time.h>
#define CLK_TCK CLOCKS_PER_SEC
#endif

//: _tzset
#ifndef _WIN32
#include <time.h>
#define _tzset tzset
#endif

//: _access
#ifndef _WIN32
#include <unistd.h>
#define _access access
#endif

//: _getcwd
#ifndef _WIN32
#include <unistd.h>
#define _getcwd getcwd
#endif

//: _chdir
#ifndef _WIN32
#include <unistd.h>
#define _chdir chdir
#endif

//: _rmdir
#ifndef _WIN32
#include <unistd.h>
#define _rmdir rmdir
#endif

//: _unlink
#ifndef _WIN32
#include <unistd.h>
#define _unlink unlink
#endif

//: _getpid
#ifndef _WIN32
#include <unistd.h>
#define _getpid getpid
#endif

//: _isatty
#ifndef _WIN32
#include <unistd.h>
#define _isatty isatty
#endif

//: _mkdir
#ifndef _WIN32
#include <sys/stat.h>
#define _mkdir(path) mkdir(path, 0777)
#endif

//: cuweld_digits
#ifndef _WIN32
/* Only in base 10 does a number get a sign. */
static inline char* cuweld_digits(int value, char* to, int base) {
  const int has_sign = value < 0 && base == 10;
  unsigned rest = has_sign ? 0u - (unsigned)value : (unsigned)value;
  char* end = to + has_sign + 1;
  for (unsigned higher = rest / (unsigned)base; higher > 0; higher /= (unsigned)base) {
    ++end;
  }
  to[0] = '-';
  for (*end = 0; end > to + has_sign; rest /= (unsigned)base) {
    *--end = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
  }
  return to;
}
#endif

//: itoa
#ifndef _WIN32
static inline char* itoa(int value, char* to, int base) { return cuweld_digits(value, to, base); }
#endif

//: _itoa
#ifndef _WIN32
static inline char* _itoa(int value, char* to, int base) { return cuweld_digits(value, to, base); }
#endif

//: _aligned_malloc _aligned_free
#ifndef _WIN32
#include <malloc.h>
#define _aligned_malloc(bytes, alignment) memalign(alignment, bytes)
#define _aligned_free free
#endif

//: __popcnt
#if !defined(_WIN32) && !defined(__popcnt)
#define __popcnt __builtin_popcount
#endif

//: __popcnt64
#if !defined(_WIN32) && !defined(__popcnt64)
#define __popcnt64 __builtin_popcountll
#endif

//: _byteswap_ushort
#if !defined(_WIN32) && !defined(_byteswap_ushort)
#define _byteswap_ushort __builtin_bswap16
#endif

//: _byteswap_ulong
#if !defined(_WIN32) && !defined(_byteswap_ulong)
#define _byteswap_ulong __builtin_bswap32
#endif

//: _byteswap_uint64
#if !defined(_WIN32) && !defined(_byteswap_uint64)
#define _byteswap_uint64 __builtin_bswap64
#endif

//: _sleep
#ifndef _WIN32
#include <poll.h>
static inline void _sleep(unsigned long milliseconds) { poll(0, 0, (int)milliseconds); }
#endif

//: _Pow_int
#ifndef _WIN32
#include <math.h>
#define _Pow_int(base, exponent) pow(base, (int)(exponent))
#endif

//: _alloca
#ifndef _WIN32
#include <alloca.h>
#define _alloca alloca
#endif

//: _timezone _daylight
#ifndef _WIN32
#include <time.h>
#define _timezone timezone
#define _daylight daylight
#endif

//: _flushall flushall
#ifndef _WIN32
#include <stdio.h>
#define _flushall() fflush(NULL)
#define flushall() fflush(NULL)
#endif

//: _I64_MAX _I64_MIN _UI64_MAX
#ifndef _WIN32
#include <limits.h>
#define _I64_MAX LLONG_MAX
#define _I64_MIN LLONG_MIN
#define _UI64_MAX ULLONG_MAX
#endif

//: _timeb _ftime _ftime_s
#ifndef _WIN32
#include <sys/time.h>
#include <time.h>
struct _timeb {
  time_t time;
  unsigned short millitm;
};
static inline int _ftime_s(struct _timeb* moment) {
  struct timeval now;
  const int failure = gettimeofday(&now, NULL);
  moment->time = now.tv_sec;
  moment->millitm = (unsigned short)(now.tv_usec / 1000);
  return failure;
}
#define _ftime _ftime_s
#endif

//: _strrev strrev
#ifndef _WIN32
#include <string.h>
static inline char* _strrev(char* text) {
  for (size_t first = 0, end = strlen(text); first + 1 < end; ++first, --end) {
    const char letter = text[first];
    text[first] = text[end - 1];
    text[end - 1] = letter;
  }
  return text;
}
#define strrev _strrev
#endif

//: _strupr _strlwr
#ifndef _WIN32
#include <ctype.h>
static inline char* cuweld_change_case(char* text, int (*change)(int)) {
  for (char* letter = text; *letter; ++letter) {
    *letter = (char)change((unsigned char)*letter);
  }
  return text;
}
#define _strupr(text) cuweld_change_case(text, toupper)
#define _strlwr(text) cuweld_change_case(text, tolower)
#endif

//: _strtime _strdate
#ifndef _WIN32
#include <time.h>
static inline char* cuweld_print_now(char* to, const char* format) {
  const time_t now = time(NULL);
  strftime(to, 9, format, localtime(&now));
  return to;
}
#define _strtime(to) cuweld_print_now(to, "%H:%M:%S")
#define _strdate(to) cuweld_print_now(to, "%m/%d/%y")
#endif

//: _time64 __time64_t
#ifndef _WIN32
#include <time.h>
#define _time64 time
#define __time64_t time_t
#endif

//: _malloca _freea
#ifndef _WIN32
#include <stdlib.h>
#define _malloca malloc
#define _freea free
#endif

//: _fdopen
#ifndef _WIN32
#include <stdio.h>
#define _fdopen fdopen
#endif

//: _putenv
#ifndef _WIN32
#include <stdlib.h>
#include <string.h>
/* Windows copies the text, and putenv keeps the caller's. */
#define _putenv(setting) putenv(strdup(setting))
#endif

//: _S_IFDIR
#ifndef _WIN32
#include <sys/stat.h>
#define _S_IFDIR S_IFDIR
#endif

//: _S_IFREG
#ifndef _WIN32
#include <sys/stat.h>
#define _S_IFREG S_IFREG
#endif

//: _msize
#ifndef _WIN32
#include <malloc.h>
#define _msize malloc_usable_size
#endif

//: _vscprintf
#ifndef _WIN32
#include <stdarg.h>
#include <stdio.h>
/* On Windows the caller can use its list again afterwards. */
static inline int _vscprintf(const char* format, va_list values) {
  va_list copy;
  va_copy(copy, values);
  const int length = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  return length;
}
#endif

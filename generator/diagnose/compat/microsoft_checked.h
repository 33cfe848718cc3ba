// The functions of Microsoft's C library that check their arguments, and end in _s.

//: errno_t
#ifndef _WIN32
typedef int errno_t;
#endif

//: strtok_s
#ifndef _WIN32
#include <string.h>
#define strtok_s strtok_r
#endif

//: strnlen_s
#ifndef _WIN32
#include <string.h>
#define strnlen_s strnlen
#endif

//: printf_s
#ifndef _WIN32
#include <stdio.h>
#define printf_s printf
#endif

//: fprintf_s
#ifndef _WIN32
#include <stdio.h>
#define fprintf_s fprintf
#endif

//: cuweld_require_room
#include <stdio.h>
#include <stdlib.h>

#ifndef _WIN32
/* Microsoft's functions also end the program when a buffer is too small. */
static inline void cuweld_require_room(size_t needed, size_t room) {
  if (needed > room) {
    fprintf(stderr, "%zu bytes do not fit in a buffer of %zu\n", needed, room);
    abort();
  }
}
#endif

//: fopen_s
#include <errno.h>
#include <stdio.h>

#ifndef _WIN32
static inline int fopen_s(FILE** file, const char* name, const char* mode) {
  *file = fopen(name, mode);
  return *file ? 0 : errno;
}
#endif

//: fread_s
#include <stdio.h>

#ifndef _WIN32
static inline size_t fread_s(void* to, size_t room, size_t bytes, size_t count, FILE* file) {
  cuweld_require_room(bytes * count, room);
  return fread(to, bytes, count, file);
}
#endif

//: sprintf_s vsprintf_s
#include <stdarg.h>
#include <stdio.h>

#ifndef _WIN32
static inline int vsprintf_s(char* to, size_t room, const char* format, va_list values) {
  const int written = vsnprintf(to, room, format, values);
  cuweld_require_room((size_t)written + 1, room);
  return written;
}
static inline int sprintf_s(char* to, size_t room, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int written = vsprintf_s(to, room, format, values);
  va_end(values);
  return written;
}
#ifdef __cplusplus
template <size_t room>
inline int vsprintf_s(char (&to)[room], const char* format, va_list values) {
  return vsprintf_s(to, room, format, values);
}
template <size_t room, class... Values>
inline int sprintf_s(char (&to)[room], const char* format, Values... values) {
  return sprintf_s(to, room, format, values...);
}
#endif
#endif

//: memcpy_s
#include <string.h>

#ifndef _WIN32
static inline int memcpy_s(void* to, size_t room, const void* from, size_t count) {
  cuweld_require_room(count, room);
  memcpy(to, from, count);
  return 0;
}
#endif

//: strcpy_s strcat_s strncpy_s _TRUNCATE
#include <string.h>

#ifndef _WIN32
#define _TRUNCATE ((size_t)-1)
static inline int strncpy_s(char* to, size_t room, const char* from, size_t most) {
  size_t count = 0;
  while (count < most && from[count]) {
    ++count;
  }
  const int is_cut = most == _TRUNCATE && room > 0 && count >= room;
  count = is_cut ? room - 1 : count;
  cuweld_require_room(count + 1, room);
  memcpy(to, from, count);
  to[count] = 0;
  /* 80 is STRUNCATE on Windows. */
  return is_cut ? 80 : 0;
}
static inline int strcpy_s(char* to, size_t room, const char* from) {
  return strncpy_s(to, room, from, strlen(from));
}
static inline int strcat_s(char* to, size_t room, const char* from) {
  return strcpy_s(to + strlen(to), room - strlen(to), from);
}
#ifdef __cplusplus
template <size_t room>
inline int strncpy_s(char (&to)[room], const char* from, size_t most) {
  return strncpy_s(to, room, from, most);
}
template <size_t room>
inline int strcpy_s(char (&to)[room], const char* from) {
  return strcpy_s(to, room, from);
}
template <size_t room>
inline int strcat_s(char (&to)[room], const char* from) {
  return strcat_s(to, room, from);
}
#endif
#endif

//: scanf_s fscanf_s sscanf_s
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
/* Each %s, %c and %[ has the size of its buffer as a further argument. This takes those out, and
   makes them the widths of %s and %[. It reads `text`, or if that is null, `file`. */
static inline int cuweld_scan(FILE* file, const char* text, const char* format, ...) {
  void* to[24] = {NULL};
  size_t count = 0;
  char* const plain = (char*)malloc(7 * strlen(format) + 1);
  char* end = plain;
  va_list values;
  va_start(values, format);
  while (*format) {
    if ((*end++ = *format++) != '%') {
      continue;
    }
    const char* kind = format + strspn(format, "*0123456789hlLjzt");
    const char* last = kind;
    if (*kind == '[') {
      last += kind[1] == '^' ? 2 : 1;
      last += *last ? 1 + strcspn(last + 1, "]") : 0;
    }
    if (*format != '*' && *kind && *kind != '%') {
      cuweld_require_room((count + 1) * sizeof *to, sizeof to);
      to[count++] = va_arg(values, void*);
      const unsigned room = strchr("sc[", *kind) ? va_arg(values, unsigned) : 0;
      if (room > 1 && *kind != 'c' && kind == format) {
        end += snprintf(end, 11, "%u", room - 1);
      }
    }
    while (*format && format <= last) {
      *end++ = *format++;
    }
  }
  va_end(values);
  *end = 0;
#define CUWELD_EIGHT(p) (p)[0], (p)[1], (p)[2], (p)[3], (p)[4], (p)[5], (p)[6], (p)[7]
#define CUWELD_TARGETS CUWELD_EIGHT(to), CUWELD_EIGHT(to + 8), CUWELD_EIGHT(to + 16)
  const int result =
      text ? sscanf(text, plain, CUWELD_TARGETS) : fscanf(file, plain, CUWELD_TARGETS);
  free(plain);
  return result;
}
#define scanf_s(...) cuweld_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) cuweld_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) cuweld_scan(NULL, text, __VA_ARGS__)
#endif

//: localtime_s gmtime_s
#include <time.h>

#ifndef _WIN32
#define localtime_s(parts, moment) cuweld_split_time(parts, localtime(moment))
#define gmtime_s(parts, moment) cuweld_split_time(parts, gmtime(moment))
static inline int cuweld_split_time(struct tm* to, const struct tm* from) {
  if (from) {
    *to = *from;
  }
  return from == NULL;
}
#endif

//: _itoa_s
#ifndef _WIN32
static inline int _itoa_s(int value, char* to, size_t room, int base) {
  char digits[34];
  return strcpy_s(to, room, cuweld_digits(value, digits, base));
}
#ifdef __cplusplus
template <size_t room>
inline int _itoa_s(int value, char (&to)[room], int base) {
  return _itoa_s(value, to, room, base);
}
#endif
#endif

//: ctime_s asctime_s
#ifndef _WIN32
#include <time.h>
#define ctime_s(to, room, moment) strcpy_s(to, room, ctime(moment))
#define asctime_s(to, room, parts) strcpy_s(to, room, asctime(parts))
#endif

//: freopen_s
#ifndef _WIN32
#include <errno.h>
#include <stdio.h>
static inline int freopen_s(FILE** opened, const char* path, const char* mode, FILE* file) {
  *opened = freopen(path, mode, file);
  return *opened ? 0 : errno;
}
#endif

//: gets_s gets
#ifndef _WIN32
#include <stdio.h>
#include <string.h>
static inline char* gets_s(char* to, size_t room) {
  if (!fgets(to, (int)room, stdin)) {
    return NULL;
  }
  to[strcspn(to, "\n")] = 0;
  return to;
}
#ifdef __cplusplus
template <size_t room>
inline char* gets_s(char (&to)[room]) {
  return gets_s(to, room);
}
/* glibc still has the function, and only hides it. */
extern "C" char* gets(char* to);
#endif
#endif

//: vsnprintf_s _vsnprintf_s
#ifndef _WIN32
#include <stdarg.h>
#include <stdio.h>
static inline int vsnprintf_s(char* to, size_t room, size_t most, const char* format,
                              va_list values) {
  const size_t limit = most < room ? most + 1 : room;
  const int length = vsnprintf(to, limit, format, values);
  if (most >= room && most != _TRUNCATE) {
    cuweld_require_room((size_t)length + 1, room);
  }
  return (size_t)length < limit ? length : -1;
}
#ifdef __cplusplus
template <size_t room>
inline int vsnprintf_s(char (&to)[room], size_t most, const char* format, va_list values) {
  return vsnprintf_s(to, room, most, format, values);
}
#endif
#define _vsnprintf_s vsnprintf_s
#endif

//: _snprintf_s
#ifndef _WIN32
#include <stdarg.h>
#include <stdio.h>
static inline int _snprintf_s(char* to, size_t room, size_t most, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = vsnprintf_s(to, room, most, format, values);
  va_end(values);
  return length;
}
#ifdef __cplusplus
template <size_t room, class... Values>
inline int _snprintf_s(char (&to)[room], size_t most, const char* format, Values... values) {
  return _snprintf_s(to, room, most, format, values...);
}
#endif
#endif

//: strncat_s
#ifndef _WIN32
#include <string.h>
static inline int strncat_s(char* to, size_t room, const char* from, size_t most) {
  return strncpy_s(to + strlen(to), room - strlen(to), from, most);
}
#ifdef __cplusplus
template <size_t room>
inline int strncat_s(char (&to)[room], const char* from, size_t most) {
  return strncat_s(to, room, from, most);
}
#endif
#endif

//: memmove_s
#ifndef _WIN32
#include <string.h>
static inline int memmove_s(void* to, size_t room, const void* from, size_t count) {
  cuweld_require_room(count, room);
  memmove(to, from, count);
  return 0;
}
#endif

//: _putenv_s
#ifndef _WIN32
#include <stdlib.h>
#define _putenv_s(name, value) (*(value) ? setenv(name, value, 1) : unsetenv(name))
#endif

//: strerror_s
#ifndef _WIN32
#include <string.h>
static inline int strerror_s(char* to, size_t room, int error) {
  strncpy_s(to, room, strerror(error), _TRUNCATE);
  return 0;
}
#ifdef __cplusplus
template <size_t room>
inline int strerror_s(char (&to)[room], int error) {
  return strerror_s(to, room, error);
}
#endif
#endif

//: vprintf_s vfprintf_s
#ifndef _WIN32
#include <stdio.h>
#define vprintf_s vprintf
#define vfprintf_s vfprintf
#endif

//: _strtime_s _strdate_s
#ifndef _WIN32
#define CUWELD_FIRST(first, ...) first
#define _strtime_s(...) (_strtime(CUWELD_FIRST(__VA_ARGS__, 0)) == NULL)
#define _strdate_s(...) (_strdate(CUWELD_FIRST(__VA_ARGS__, 0)) == NULL)
#endif

//: _dupenv_s
#ifndef _WIN32
#include <errno.h>
#include <stdlib.h>
#include <string.h>
static inline int _dupenv_s(char** copy, size_t* bytes, const char* name) {
  const char* const value = getenv(name);
  const size_t needed = value ? strlen(value) + 1 : 0;
  *copy = value ? (char*)malloc(needed) : NULL;
  if (bytes) {
    *bytes = *copy ? needed : 0;
  }
  if (*copy) {
    memcpy(*copy, value, needed);
  }
  return value && !*copy ? ENOMEM : 0;
}
#endif

// The names that windows.h gives to numbers and pointers. Each has the size that it has on Windows.

//: BYTE
#ifndef _WIN32
typedef unsigned char BYTE;
#endif

//: UCHAR
#ifndef _WIN32
typedef unsigned char UCHAR;
#endif

//: UINT8
#ifndef _WIN32
typedef unsigned char UINT8;
#endif

//: windows_byte
#ifndef _WIN32
typedef unsigned char byte;
#endif

//: WORD
#ifndef _WIN32
typedef unsigned short WORD;
#endif

//: USHORT
#ifndef _WIN32
typedef unsigned short USHORT;
#endif

//: UINT16
#ifndef _WIN32
typedef unsigned short UINT16;
#endif

//: DWORD
#ifndef _WIN32
typedef unsigned int DWORD;
#endif

//: UINT
#ifndef _WIN32
typedef unsigned int UINT;
#endif

//: ULONG
#ifndef _WIN32
typedef unsigned int ULONG;
#endif

//: UINT32
#ifndef _WIN32
typedef unsigned int UINT32;
#endif

//: BOOL
#ifndef _WIN32
typedef int BOOL;
#endif

//: INT
#ifndef _WIN32
typedef int INT;
#endif

//: LONG
#ifndef _WIN32
typedef int LONG;
#endif

//: INT32
#ifndef _WIN32
typedef int INT32;
#endif

//: LONGLONG
#ifndef _WIN32
typedef long long LONGLONG;
#endif

//: LONG64
#ifndef _WIN32
typedef long long LONG64;
#endif

//: INT64
#ifndef _WIN32
typedef long long INT64;
#endif

//: ULONGLONG
#ifndef _WIN32
typedef unsigned long long ULONGLONG;
#endif

//: DWORD64
#ifndef _WIN32
typedef unsigned long long DWORD64;
#endif

//: UINT64
#ifndef _WIN32
typedef unsigned long long UINT64;
#endif

//: CHAR
#ifndef _WIN32
typedef char CHAR;
#endif

//: TCHAR
#ifndef _WIN32
typedef char TCHAR;
#endif

//: _TCHAR
#ifndef _WIN32
typedef char _TCHAR;
#endif

//: SHORT
#ifndef _WIN32
typedef short SHORT;
#endif

//: FLOAT
#ifndef _WIN32
typedef float FLOAT;
#endif

//: LPSTR
#ifndef _WIN32
typedef char* LPSTR;
#endif

//: LPTSTR
#ifndef _WIN32
typedef char* LPTSTR;
#endif

//: LPCSTR
#ifndef _WIN32
typedef const char* LPCSTR;
#endif

//: LPCTSTR
#ifndef _WIN32
typedef const char* LPCTSTR;
#endif

//: LPVOID
#ifndef _WIN32
typedef void* LPVOID;
#endif

//: PVOID
#ifndef _WIN32
typedef void* PVOID;
#endif

//: HANDLE
#ifndef _WIN32
typedef void* HANDLE;
#endif

//: DOUBLE
#ifndef _WIN32
typedef double DOUBLE;
#endif

//: SIZE_T
#ifndef _WIN32
#include <stddef.h>
typedef size_t SIZE_T;
#endif

//: DWORDLONG
#ifndef _WIN32
typedef unsigned long long DWORDLONG;
#endif

//: ULONG64
#ifndef _WIN32
typedef unsigned long long ULONG64;
#endif

//: INT16
#ifndef _WIN32
typedef short INT16;
#endif

//: INT8
#ifndef _WIN32
typedef signed char INT8;
#endif

//: LPBYTE
#ifndef _WIN32
typedef unsigned char* LPBYTE;
#endif

//: PBYTE
#ifndef _WIN32
typedef unsigned char* PBYTE;
#endif

//: VOID
#ifndef _WIN32
typedef void VOID;
#endif

//: WCHAR
#ifndef _WIN32
typedef wchar_t WCHAR;
#endif

//: LPCWSTR
#ifndef _WIN32
typedef const wchar_t* LPCWSTR;
#endif

//: LPCVOID
#ifndef _WIN32
typedef const void* LPCVOID;
#endif

//: LPDWORD
#ifndef _WIN32
typedef unsigned* LPDWORD;
#endif

//: BOOLEAN
#ifndef _WIN32
typedef unsigned char BOOLEAN;
#endif

//: DWORD32
#ifndef _WIN32
typedef unsigned DWORD32;
#endif

//: INT_PTR
#ifndef _WIN32
typedef long INT_PTR;
#endif

//: LONG_PTR
#ifndef _WIN32
typedef long LONG_PTR;
#endif

//: UINT_PTR
#ifndef _WIN32
typedef unsigned long UINT_PTR;
#endif

//: ULONG_PTR
#ifndef _WIN32
typedef unsigned long ULONG_PTR;
#endif

//: DWORD_PTR
#ifndef _WIN32
typedef unsigned long DWORD_PTR;
#endif

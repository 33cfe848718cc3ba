// The keywords that Microsoft's compiler adds to the language.

//: __int8
#if !defined(_WIN32) && !defined(__int8)
#define __int8 char
#endif

//: __int16
#if !defined(_WIN32) && !defined(__int16)
#define __int16 short
#endif

//: __int32
#if !defined(_WIN32) && !defined(__int32)
#define __int32 int
#endif

//: __int64
#if !defined(_WIN32) && !defined(__int64)
#define __int64 long long
#endif

//: _int64
#if !defined(_WIN32) && !defined(_int64)
#define _int64 long long
#endif

//: __stdcall
#if !defined(_WIN32) && !defined(__stdcall)
#define __stdcall
#endif

//: _stdcall
#if !defined(_WIN32) && !defined(_stdcall)
#define _stdcall
#endif

//: __cdecl
#if !defined(_WIN32) && !defined(__cdecl)
#define __cdecl
#endif

//: _cdecl
#if !defined(_WIN32) && !defined(_cdecl)
#define _cdecl
#endif

//: __fastcall
#if !defined(_WIN32) && !defined(__fastcall)
#define __fastcall
#endif

//: __forceinline
#if !defined(_WIN32) && !defined(__forceinline)
#define __forceinline inline
#endif

//: __debugbreak
#if !defined(_WIN32) && !defined(__debugbreak)
#define __debugbreak() __builtin_trap()
#endif

//: __FUNCSIG__
#if !defined(_WIN32) && !defined(__FUNCSIG__)
#define __FUNCSIG__ __PRETTY_FUNCTION__
#endif

//: __declspec _declspec
#if !defined(_WIN32) && !defined(__declspec)
#define __declspec(what) CUWELD_DECLSPEC_##what
#define _declspec(what) CUWELD_DECLSPEC_##what
#define CUWELD_DECLSPEC_dllexport __attribute__((visibility("default")))
#define CUWELD_DECLSPEC_dllimport
#define CUWELD_DECLSPEC_novtable
#define CUWELD_DECLSPEC_align(bytes) __attribute__((aligned(bytes)))
#define CUWELD_DECLSPEC_noinline __attribute__((noinline))
#define CUWELD_DECLSPEC_noreturn __attribute__((noreturn))
#define CUWELD_DECLSPEC_selectany __attribute__((weak))
#define CUWELD_DECLSPEC_thread __thread
#endif

//: _inline
#ifndef _WIN32
#define _inline inline
#endif

//: __assume
#if !defined(_WIN32) && !defined(__assume)
#define __assume(truth) ((void)0)
#endif

//: _In_ _Out_ _Inout_ _In_opt_ _Out_opt_
#if !defined(_WIN32) && !defined(_In_)
#define _In_
#define _Out_
#define _Inout_
#define _In_opt_
#define _Out_opt_
#endif

//: CUWELD_FUNCTION
/* Only for MSVC is a function's name a string that can be joined to others. */
#ifdef _MSC_VER
#define CUWELD_FUNCTION __FUNCTION__
#else
#define CUWELD_FUNCTION __FILE__
#endif

// What MSVC links into every program and DLL, and NVIDIA's libraries expect. The rest of the C
// library is Wine's ucrtbase.dll.

#include <stddef.h>

#define IN_SECTION(name) __attribute__((section(name), used))

typedef void (*Function)(void);
int _crt_atexit(Function function);
void free(void* memory);
void* malloc(size_t size);

__asm__(
    ".section .drectve\n"
    ".ascii \" /DEFAULTLIB:ucrtbase /DEFAULTLIB:kernel32 /DEFAULTLIB:ntdll\"\n"
    ".text");

// The linker sorts sections by name, so the constructors in .CRT$XCU end up between these labels.
__asm__(
    ".section .CRT$XCA, \"dr\"\n"
    "constructors_begin: .quad 0\n"
    ".section .CRT$XCZ, \"dr\"\n"
    "constructors_end: .quad 0\n"
    ".text");
extern Function constructors_begin[], constructors_end[];

void construct_globals(void) {
  for (Function* entry = constructors_begin; entry < constructors_end; ++entry) {
    if (*entry != NULL) {
      (*entry)();
    }
  }
}

int _DllMainCRTStartup(void* module, unsigned reason, void* reserved) {
  (void)module;
  (void)reserved;
  const unsigned process_attach = 1;
  if (reason == process_attach) {
    construct_globals();
  }
  return 1;
}

int atexit(Function function) { return _crt_atexit(function); }

// The loader reads _tls_used to give each thread its copy of the thread-local variables.
IN_SECTION(".tls") char tls_begin;
IN_SECTION(".tls$ZZZ") char tls_end;
unsigned _tls_index;
const void* const _tls_used[5] = {&tls_begin, &tls_end, &_tls_index};

// These guard a function's static variables, though not against a second thread. The compiler calls
// the header while the guard is above the epoch, and constructs the variable if it is then -1.
IN_SECTION(".tls$") int _Init_thread_epoch = -2;
void _Init_thread_header(int* guard) { *guard = -1; }
void _Init_thread_footer(int* guard) { *guard = -2; }
void _Init_thread_abort(int* guard) { *guard = 0; }

// Stack cookies are not checked. The first function must leave every register as it is.
size_t __security_cookie;
void __security_check_cookie(void) {}
int __GSHandlerCheck(void) { return 1; }
int _fltused;

// NVIDIA's runtime imports this, and Wine 8 lacks it.
Function __imp_CreateFileMappingNumaA;

// C++'s new[], delete[] and type_info, under the names that MSVC gives them.
#define NAMED(name) __asm__("\"" name "\"")
void* new_array(size_t size) NAMED("??_U@YAPEAX_K@Z");
void* new_array(size_t size) { return malloc(size); }
void delete_array(void* memory) NAMED("??_V@YAXPEAX@Z");
void delete_array(void* memory) { free(memory); }
void delete_sized_array(void* memory) NAMED("??_V@YAXPEAX_K@Z");
void delete_sized_array(void* memory) { free(memory); }
Function type_info_methods[1] NAMED("??_7type_info@@6B@");

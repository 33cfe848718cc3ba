// Wine's vadefs.h has these for x64 only as GCC's built-ins, which cudafe++.exe does not know.
#pragma once

#include_next <vadefs.h>

#ifdef __cplusplus
extern "C"
#endif
    void
    __va_start(va_list*, ...);

#define _crt_va_start(list, last) __va_start(&(list), last)
#define _crt_va_arg(list, type) (*(type*)(((list) += 8) - 8))
#define _crt_va_end(list) ((void)(list))
#define _crt_va_copy(to, from) ((to) = (from))

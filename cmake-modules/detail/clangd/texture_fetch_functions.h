// clang's CUDA support includes this header, which not every toolkit has.
#if __has_include_next(<texture_fetch_functions.h>)
#include_next <texture_fetch_functions.h>
#endif

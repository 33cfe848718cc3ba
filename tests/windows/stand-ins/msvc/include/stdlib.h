// Wine's EXIT_FAILURE is -1, and Microsoft's is 1.
#pragma once

#include_next <stdlib.h>

#undef EXIT_FAILURE
#define EXIT_FAILURE 1

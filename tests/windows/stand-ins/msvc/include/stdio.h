// Wine's stdio.h passes -1 as a size, of which nvcc would warn in every file.
#pragma once

#pragma nv_diagnostic push
#pragma nv_diag_suppress 68
#include_next <stdio.h>
#pragma nv_diagnostic pop

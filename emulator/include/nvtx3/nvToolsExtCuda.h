/* Many programs include this and use none of it. It names the objects of the driver API, which the
   cuweld emulator does not have. */
#include "../cuda.h"
#include "nvToolsExt.h"

/* An old name of cusparse.h. Part of the cuweld emulator. */
#include "cusparse.h"

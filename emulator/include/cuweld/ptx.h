// What inline PTX is translated into. Only files that have some include this.
// driver/ptx/forms.cpp says which instruction calls which function, and with what.
#pragma once

#include "ptx/barriers.h"
#include "ptx/bits.h"
#include "ptx/comparisons.h"
#include "ptx/conversions.h"
#include "ptx/integers.h"
#include "ptx/matrices.h"
#include "ptx/memory.h"
#include "ptx/reals.h"
#include "ptx/threads.h"
#include "ptx/video.h"

namespace cuweld_ptx = cuweld::emulator::ptx;

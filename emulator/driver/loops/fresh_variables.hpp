#pragma once

#include "driver/loops/uses.hpp"

namespace cuweld::driver::loops {

/// Takes `i = value;` for the declaration of a new variable, where that means the same. Programs
/// often use one name for several things in turn, and a variable that is never changed is the
/// easiest to follow. The kernel's uses must be found again afterwards.
void make_fresh_variables(Kernel& kernel, const Uses& uses);

}  // namespace cuweld::driver::loops

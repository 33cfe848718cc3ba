#pragma once

#include "driver/options.hpp"
#include "driver/rewrite.hpp"

namespace cuweld::driver {

/// What the host compiler needs, beyond the user's flags, to compile rewritten CUDA.
Words code_flags(const Preprocessed& file, const Rewritten& code);

}  // namespace cuweld::driver

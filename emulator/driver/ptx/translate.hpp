#pragma once

#include "driver/preprocessed.hpp"

namespace cuweld::driver {

/// Turns the asm statement at `at`, in device code, into C++ that uses cuweld/ptx.h.
void translate_assembly(Preprocessed& file, Index at);

}  // namespace cuweld::driver

#pragma once

#include "driver/preprocessed.hpp"

// What the emulator lacks must stop the build with its name.
namespace cuweld::driver {

/// Throws if the file has reached a header of NVIDIA's toolkit.
void refuse_real_toolkit_headers(const Preprocessed& file);

/// After a failed compilation, says which of the file's undeclared names are CUDA's.
void name_what_is_not_emulated(const Preprocessed& file);

}  // namespace cuweld::driver

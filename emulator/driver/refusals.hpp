#pragma once

#include <string_view>

#include "driver/preprocessed.hpp"

// What the emulator lacks must stop the build with its name.
namespace cuweld::driver {

/// Throws if the file has reached a header of NVIDIA's toolkit.
void refuse_real_toolkit_headers(const Preprocessed& file);

/// After a failed preprocessing, throws if one of these headers is CCCL's, and the machine has
/// none. `rule` is what -M -MG prints.
void refuse_missing_headers(std::string_view rule);

/// After a failed compilation, says which of the names in the compiler's errors are CUDA's.
void name_what_is_not_emulated(const Preprocessed& file, std::string_view errors);

}  // namespace cuweld::driver

#pragma once

#include "driver/loops/analysis.hpp"

namespace cuweld::driver::loops {

/// The body of a function that runs whole blocks, by the plan. With `tells_index`, each loop over
/// threads keeps the variable threadIdx right, for callees that read it.
std::string write_blocks(const Analysis& analysis, bool tells_index);

}  // namespace cuweld::driver::loops

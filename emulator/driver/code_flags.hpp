#pragma once

#include "driver/options.hpp"
#include "driver/rewrite.hpp"

namespace cuweld::driver {

/// What the host compiler needs, beyond the user's flags, to compile rewritten CUDA.
Words code_flags(const Preprocessed& file, const Rewritten& code);

/// The level after -O, for a .cu file.
std::string optimisation_of_cuda(const Options& options);

RewriteOptions rewrite_options(const Options& options, Side side);

}  // namespace cuweld::driver

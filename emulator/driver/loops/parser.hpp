#pragma once

#include "driver/loops/syntax.hpp"
#include "driver/loops/type_names.hpp"

namespace cuweld::driver::loops {

/// Reads the kernel whose parameters and body open at these tokens. It covers the C++ that kernels
/// mostly use, and throws KeepsFibers for the rest: goto, asm, lambdas, local classes, and so on.
Kernel parse_kernel(const Tokens& tokens, const TypeNames& types, Index parameters, Index body);

/// The same for a device function, which may take references and return a value.
Kernel parse_function(const Tokens& tokens, const TypeNames& types, Index parameters, Index body);

}  // namespace cuweld::driver::loops

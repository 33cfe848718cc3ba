#pragma once

#include "kernel/new_kernel.hpp"

namespace cuweld {

/// The kernel NAME_backward of --grad. It runs over the elements that `forward` runs over. It takes
/// that kernel's parameters and the gradient of each real output, and gives the gradient of each
/// real input, unless the body does without it. Throws, with the reason, if `forward` can have no
/// gradient.
KernelRequest backward_request(const NewKernel& forward, const KernelRequest& request);

/// Whether the backward body is known, and does not use this name.
bool does_without(const Tokens& backward_body, const std::string& name);

}  // namespace cuweld

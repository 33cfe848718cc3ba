#pragma once

#include <string>

#include "kernel/launch.hpp"

// What --body must not have. Each of these throws, with the reason.
namespace cuweld {

/// A bracket, quote or comment that is left open would swallow the code after the body.
void require_closed(const std::string& body);

/// The body must be the work for one element, in terms that nvcc takes in device code.
void require_one_element(const Tokens& tokens, const KernelLaunch& launch);

/// The emulator would let the body call a host function of these headers, and nvcc does not.
void require_callable_on_device(const Tokens& tokens, const Includes& included);

}  // namespace cuweld

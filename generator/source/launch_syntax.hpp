#pragma once

#include <optional>

#include "source/tokens.hpp"

namespace cuweld {

/// callee<<<configuration>>>(arguments)
struct LaunchSyntax {
  Span callee;
  Span configuration;
  Index arguments = 0;
};

/// Whether `<<<`, with or without spaces, starts at `at`.
bool starts_launch(const Tokens& tokens, Index at);

/// The last word of the kernel's name, for the launch whose `<<<` starts at `at`.
Index name_of_launched(const Tokens& tokens, Index at);

/// The launch whose `<<<` starts at `at`, if it is complete.
std::optional<LaunchSyntax> read_launch(const Tokens& tokens, Index at);

}  // namespace cuweld

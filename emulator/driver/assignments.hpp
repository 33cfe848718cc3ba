#pragma once

#include <vector>

#include "source/tokens.hpp"

namespace cuweld::driver {

/// `target = value`, `target += value`, `++target` and their like, or a variable's initialiser.
struct Assignment {
  Span target;
  /// Empty for `++` and `--`.
  Span value;
  Index sign = 0;

  /// The sign is anything but a plain `=`.
  bool uses_old_value = false;
};

/// All of them in a stretch of code, by the order of their signs.
std::vector<Assignment> assignments_in(const Tokens& tokens, Span code);

}  // namespace cuweld::driver

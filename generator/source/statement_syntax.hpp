#pragma once

#include "source/tokens.hpp"

namespace cuweld {

/// The statement that starts at `start`, with those that it controls.
Span read_statement(const Tokens& tokens, Index start);

}  // namespace cuweld

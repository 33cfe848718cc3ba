#pragma once

#include "diagnose/log.hpp"

namespace cuweld {

/// If the message is a linker's about a symbol, gives it that kind and the symbol.
void read_symbol(Message& message);

}  // namespace cuweld

#pragma once

#include "diagnose/reading/code_map.hpp"

// The global names that glibc and libstdc++ declare, and that Visual Studio's headers lack or once
// lacked.
namespace cuweld {

struct TakenName {
  /// Any header that includes it will do.
  std::string_view header;
  /// It clashes only after `using namespace std`.
  bool is_in_std = false;
  bool needs_cxx17 = false;
};

/// Null if the global variable or typedef clashes with nothing.
const TakenName* clash_of(const Tokens& tokens, const MappedVariable& variable);

/// Null if the global function is at most an overload.
const TakenName* clash_of(const Tokens& tokens, const MappedFunction& function);

}  // namespace cuweld

#pragma once

#include <string>
#include <vector>

#include "driver/ptx/asm_statement.hpp"

namespace cuweld::driver::ptx {

/// One way in which the "C" operands of an asm statement may complete its text.
struct Spelling {
  std::string text;
  /// The C++ that tells whether they do. Empty if that is certain.
  std::string condition;
};

/// A "C" operand is an array, such as Mode<up>::suffix. Only the host compiler knows
/// which array a name stands for, so this tries each that the file defines by that name.
std::vector<Spelling> possible_spellings(const Tokens& tokens, const AsmStatement& statement);

}  // namespace cuweld::driver::ptx

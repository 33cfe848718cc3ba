#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/tokens.hpp"

namespace cuweld::driver::ptx {

/// "CONSTRAINT"(EXPRESSION)
struct AsmOperand {
  std::string constraint;
  /// The bracket before the expression.
  Index open = 0;
  bool is_output = false;

  /// The constraint without =, + and &.
  [[nodiscard]] char letter() const { return constraint.empty() ? ' ' : constraint.back(); }
};

/// asm("TEXT" : OUTPUTS : INPUTS : CLOBBERS), as C++ sees it.
struct AsmStatement {
  /// With its literals joined, and their escapes resolved.
  std::string text;
  std::vector<AsmOperand> operands;
  Index close = 0;
};

/// Reads the statement whose keyword is at `at`. Null if that is not well-formed.
std::optional<AsmStatement> read_asm_statement(const Tokens& tokens, Index at);

/// Joins the string literals from `at` on, and moves `at` past them.
std::string read_literals(const Tokens& tokens, Index& at);

}  // namespace cuweld::driver::ptx

#pragma once

#include "driver/loops/expression_writer.hpp"

namespace cuweld::driver::loops {

/// The analysis does not know types, and takes `n` for a number and `TILE` for a constant. This
/// writes each such assumption down, as a statement that the host compiler checks for each
/// instance of the kernel. One that fails calls a function that proof.hpp does not allow.
class Conditions {
 public:
  Conditions(const Analysis& analysis, const ExpressionWriter& expressions)
      : analysis_(analysis), expressions_(expressions) {}

  /// Those on the statement's own expression, without the statements that it controls.
  [[nodiscard]] std::string of_values(const Statement& statement) const;
  /// Those on a variable, whose type is spelt `type`.
  [[nodiscard]] std::string of_variable(const Variable& variable, const std::string& type) const;

 private:
  /// `is_value` is false where only a member or the address is taken, which an object may give.
  [[nodiscard]] std::string of_scalars(const Expression& expression, bool is_value = true) const;
  [[nodiscard]] std::string of_assignment(const Expression& assignment) const;

  const Analysis& analysis_;
  const ExpressionWriter& expressions_;
};

}  // namespace cuweld::driver::loops

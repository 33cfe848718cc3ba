#pragma once

#include "driver/loops/conditions.hpp"

namespace cuweld::driver::loops {

/// Writes statements as one thread runs them, for the body of a loop over threads.
class StatementWriter {
 public:
  /// `end_label` is where a thread goes when it returns.
  StatementWriter(const Analysis& analysis, Needs& needs, std::string end_label);

  [[nodiscard]] std::string write(const Statement& statement) const;
  [[nodiscard]] const ExpressionWriter& expressions() const { return expressions_; }
  [[nodiscard]] const Conditions& conditions() const { return conditions_; }

 private:
  [[nodiscard]] std::string write_all(const Statements& list) const;
  [[nodiscard]] std::string write_loop(const Statement& loop) const;
  [[nodiscard]] std::string write_in_slot(const Variable& variable) const;

  const Analysis& analysis_;
  Needs& needs_;
  ExpressionWriter expressions_;
  Conditions conditions_;
  std::string end_label_;
};

/// The declaration of a variable that is no slot, and is not recomputed.
std::string write_declaration(const Analysis& analysis, const ExpressionWriter& expressions,
                              const Variable& variable);

/// The name under which the copy takes a parameter, and that of its type.
std::string argument_for(Index parameter_name);
std::string type_of_argument(Index parameter_name);

}  // namespace cuweld::driver::loops

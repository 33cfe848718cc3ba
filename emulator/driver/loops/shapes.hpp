#pragma once

#include "driver/loops/spread.hpp"

namespace cuweld::driver::loops {

/// Guesses how values and loops behave. These choose between ways that are all right, so a wrong
/// guess costs only time.
class Shapes {
 public:
  Shapes(const Tokens& tokens, const Uses& uses, const Callees& callees, const Spreads& spreads)
      : tokens_(tokens), uses_(uses), callees_(callees), spreads_(spreads) {}

  /// How much a whole number grows from one threadIdx.x to the next, if that is fixed.
  [[nodiscard]] std::optional<long> slope_of(const Expression& expression) const;

  /// Whether the condition holds for a few runs of neighbours, as `i < n` does.
  [[nodiscard]] bool is_guard(const Expression& condition) const;
  [[nodiscard]] bool picks_one_column(const Expression& condition) const;
  /// Whether working it out again takes no longer than keeping it.
  [[nodiscard]] bool is_cheap(const Expression& expression) const;

  /// Whether the loop has so few turns that they are best written out.
  [[nodiscard]] bool is_short(const Statement& loop) const;
  /// Whether neighbours touch neighbouring memory at each turn of the loop.
  [[nodiscard]] bool is_best_in_step(const Statement& loop) const;

  static constexpr long most_short_turns = 33;

 private:
  [[nodiscard]] std::optional<long> slope_of(const Variable& variable) const;
  [[nodiscard]] std::optional<long> slope_of_binary(const Expression& binary) const;
  /// Null if it is ever changed.
  [[nodiscard]] const Expression* only_value_of(const Expression& use) const;
  [[nodiscard]] bool is_constant(const Expression& expression) const;
  [[nodiscard]] std::optional<long> number_in(const Expression& expression) const;
  /// With those of the loops within it. Absent unless all are constant and few.
  [[nodiscard]] std::optional<long> turns_of(const Statement& loop) const;
  [[nodiscard]] std::optional<long> most_turns_in(const Statements& list) const;

  const Tokens& tokens_;
  const Uses& uses_;
  const Callees& callees_;
  const Spreads& spreads_;
  mutable std::map<const Variable*, std::optional<long>> slopes_;
};

}  // namespace cuweld::driver::loops

#pragma once

#include "driver/loops/uses.hpp"

namespace cuweld::driver::loops {

/// The smallest group of threads that may see a value of its own. It compares only the threads
/// that have reached the same place, at the same turn of each loop.
enum class Spread {
  block,
  /// This holds only where each row of the block is made of whole warps.
  warp,
  thread,
};

/// Finds out which values are the same for a whole block or warp. It takes each of them for a
/// scalar, and conditions.hpp has the host compiler check that.
class Spreads {
 public:
  Spreads(const Tokens& tokens, const Kernel& kernel, const Callees& callees, const Uses& uses);

  [[nodiscard]] Spread of(const Variable& variable) const { return spreads_.at(&variable); }
  [[nodiscard]] Spread of(const Expression& expression) const;
  /// Of the choice to run what a branch, loop or selection controls.
  [[nodiscard]] Spread of(const Statement& control) const;
  /// Of the choices to break or continue the loop.
  [[nodiscard]] Spread of_jumps(const Statement& loop) const;
  /// Of the choice to make the write, among the threads that will read the variable again.
  [[nodiscard]] Spread of_control(const Variable& variable, const Write& write) const;

  /// It is a scalar, or may be one, and its Use has all that changes it.
  [[nodiscard]] bool is_followed(const Variable& variable) const;
  /// It is a parameter with members, of which all threads can read one copy.
  [[nodiscard]] bool is_common_object(const Variable& variable) const;
  /// Whether it changes only by `+=` or `-=`, with amounts that are the same for the block.
  [[nodiscard]] bool only_shifts(const Variable& variable) const;
  [[nodiscard]] bool reads_memory(const Expression& expression) const;

 private:
  [[nodiscard]] Spread first_guess(const Variable& variable) const;
  [[nodiscard]] Spread of_values(const Variable& variable) const;
  [[nodiscard]] Spread of_part(const Expression& part) const;
  [[nodiscard]] Spread of_condition(const Statement& control) const;
  [[nodiscard]] Spread of_exit(const Statement& loop) const;
  /// Of the choices that lead to a jump of this kind, out of the list.
  [[nodiscard]] std::optional<Spread> of_jumps(const Statements& list, Statement::Kind kind) const;
  [[nodiscard]] bool tells_warps_apart(const Expression& binary) const;
  [[nodiscard]] bool counts_threads(const Expression& expression) const;

  const Tokens& tokens_;
  const Callees& callees_;
  const Uses& uses_;
  std::map<const Variable*, Spread> spreads_;
};

}  // namespace cuweld::driver::loops

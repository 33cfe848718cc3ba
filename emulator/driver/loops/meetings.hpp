#pragma once

#include <set>

#include "driver/loops/spread.hpp"

namespace cuweld::driver::loops {

/// The statements of a kernel at which threads wait for each other. A loop over threads must end
/// at each. The constructor throws KeepsFibers unless all who are waited for are sure to come.
class Meetings {
 public:
  struct Facts {
    const Tokens& tokens;
    const Kernel& kernel;
    const Callees& callees;
    const Uses& uses;
    const Spreads& spreads;
    /// The tokens that name what may be volatile.
    const std::set<Index>& volatile_names;
    /// The first tokens of the loops in which a thread may be waiting. See driver/waiting.hpp.
    const std::set<Index>& watched_loops;
  };
  explicit Meetings(const Facts& facts);

  /// For the block, or for the warp.
  [[nodiscard]] bool is_barrier(const Statement& statement) const;
  /// Its shuffles and votes.
  [[nodiscard]] std::vector<const Expression*> exchanges_in(const Statement& statement) const;
  /// Lanes make such a store in step. See driver/lockstep.hpp.
  [[nodiscard]] bool is_volatile_store(const Statement& statement) const;
  /// Whether any of those three is in the statement, or is the statement.
  [[nodiscard]] bool are_in(const Statement& statement) const;

  /// It is `this_thread_block()`, and serves for barriers alone.
  [[nodiscard]] bool is_only_for_barriers(const Variable& variable) const;
  [[nodiscard]] bool needs_whole_warps() const { return needs_whole_warps_; }

 private:
  [[nodiscard]] bool is_block_group(const Expression& expression) const;
  [[nodiscard]] bool is_block_barrier(const Expression& call) const;
  [[nodiscard]] bool is_exchange(const Expression& call) const;
  bool gather_exchanges(const Expression& expression, std::vector<const Expression*>& found) const;

  /// `control` is the spread of the choices that lead to the list. With `is_last`, the kernel ends
  /// after it.
  void prove(const Statements& list, Spread control, bool is_last);
  void prove_simple(const Statement& statement, Spread control);
  void prove_control(const Statement& statement, Spread control, bool is_last);
  [[nodiscard]] bool ends_by_itself(const Statement& loop) const;

  Facts facts_;
  /// The tokens of the barriers, and the names of the exchanges.
  std::set<Index> understood_;
  bool needs_whole_warps_ = false;
};

}  // namespace cuweld::driver::loops

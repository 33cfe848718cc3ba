#pragma once

#include <set>

#include "driver/loops/meetings.hpp"
#include "driver/loops/shapes.hpp"

namespace cuweld::driver::loops {

/// Where a variable lives. Each place can use the variables of those before it.
enum class Storage {
  /// Outside the loops over threads: there is one for the block.
  once,
  /// Nowhere. Each loop that needs it works it out again from threadIdx. If it only shifts, the
  /// block keeps how far.
  recomputed,
  /// In an array with a slot for each thread.
  slots,
  /// Within one loop over threads, as it was written.
  inside,
};

/// Decides where the loops over threads begin and end, and where each variable lives.
///
/// A branch or loop is *lifted* if the block runs it as one, with loops over threads within it. One
/// that has a meeting must be. Others are where that leaves plainer loops to the vectoriser.
class Plan {
 public:
  Plan(const Kernel& kernel, const Callees& callees, const Uses& uses, const Spreads& spreads,
       const Meetings& meetings, const Shapes& shapes);

  [[nodiscard]] Storage storage_of(const Variable& variable) const {
    return storage_.at(&variable);
  }
  /// Whether the variable is known to be a scalar that nothing points to.
  [[nodiscard]] bool is_plain(const Variable& variable) const;

  /// False for a statement that is written out as it was, with all that follow it in its list.
  [[nodiscard]] bool is_planned(const Statement& statement) const {
    return planned_.contains(&statement);
  }
  [[nodiscard]] bool is_lifted(const Statement& statement) const {
    return lifted_.contains(&statement);
  }
  /// Whether the block can work it out outside a loop over threads.
  [[nodiscard]] bool is_known_to_block(const Expression& expression) const;
  /// The variable that the statement changes, if the block does that once for all its threads.
  [[nodiscard]] const Variable* changed_once_by(const Statement& statement) const;

 private:
  [[nodiscard]] Storage best_storage_for(const Variable& variable) const;
  void choose_lifted(const Statements& list);
  [[nodiscard]] bool must_be_planned(const Statement& statement) const;
  [[nodiscard]] bool gains_by_lifting(const Statement& statement) const;
  [[nodiscard]] bool is_best_left_whole(const Statement& statement) const;

  [[nodiscard]] bool can_keep_storage(const Variable& variable) const;
  /// Whether it has no effects, and names no variable that lives deeper than `deepest`.
  [[nodiscard]] bool needs_only(const Expression& expression, Storage deepest) const;
  /// Whether nothing that the variable is worked out from changes while it is needed.
  [[nodiscard]] bool has_steady_sources(const Variable& variable) const;

  void find_inside(const Statements& list);
  /// This must be true wherever block_writer.cpp ends one.
  [[nodiscard]] bool ends_loop_over_threads(const Statement& statement) const;

  const Kernel& kernel_;
  const Callees& callees_;
  const Uses& uses_;
  const Spreads& spreads_;
  const Meetings& meetings_;
  const Shapes& shapes_;
  std::map<const Variable*, Storage> storage_;
  std::set<const Statement*> planned_;
  std::set<const Statement*> lifted_;
};

/// The variables that are named in the span, in order, and perhaps more than once.
std::vector<const Variable*> variables_in(const Kernel& kernel, Span span);

}  // namespace cuweld::driver::loops

#pragma once

#include <set>
#include <string_view>

#include "driver/volatile_names.hpp"

namespace cuweld::driver {

/// A block's threads take turns, and change over only where one waits. This makes the loops in
/// which a thread may be waiting for another let that one run:
///
///   while (!*flag) {}   becomes   { Turns turns; for (; !*flag; turns.watch(true)) {} }
///
/// A loop that is seen to watch memory does so at every turn. The text may hide that, as a template
/// or another file can. So where the code has anything volatile, every other loop that is not a
/// plain count does so once in a while.
class Waits {
 public:
  Waits(Preprocessed& file, const VolatileNames& volatile_names, bool separable)
      : file_(file),
        tokens_(file.tokens()),
        volatile_names_(volatile_names),
        is_separable_(separable) {}

  /// For each function or lambda of device code, in order. A lambda's name is empty.
  void rewrite(std::string_view name, Span body);
  /// The first tokens of the loops that now count their turns.
  [[nodiscard]] const std::set<Index>& watched_loops() const { return watched_loops_; }

 private:
  struct Loop {
    Span whole;
    Span condition;
    /// All that is run again: without the start of a `for`.
    Span repeated;
    /// The last part of the head of a `for`.
    Span step;
  };

  [[nodiscard]] bool is_atomic_or_fence(Index at) const;
  [[nodiscard]] bool watches_memory(Span code) const;
  [[nodiscard]] bool calls_only_what_waits(Span code) const;
  [[nodiscard]] bool only_waits(Span code, Span condition) const;
  [[nodiscard]] bool may_hide_wait(Span code) const;
  [[nodiscard]] bool ends_by_count(const Loop& loop) const;
  [[nodiscard]] bool can_be_jumped_into(Span loop) const;
  /// What the loop is to do at each turn. Empty if it needs nothing.
  std::string count_turns(const Loop& loop);
  void rewrite_while(Span whole, Index keyword);
  void rewrite_for(Span whole);
  void rewrite_goto(Index at, Span body);

  Preprocessed& file_;
  const Tokens& tokens_;
  const VolatileNames& volatile_names_;
  bool is_separable_;
  /// A loop that calls one of these watches whatever that function watches.
  std::set<std::string_view> watching_functions_;
  /// Of those, the ones that do nothing else.
  std::set<std::string_view> waiting_functions_;
  std::set<Index> watched_loops_;
};

}  // namespace cuweld::driver

#pragma once

#include <vector>

#include "source/if_values.hpp"

namespace cuweld {

/// Whether something is compiled. The order makes `and` the lesser of two, and `or` the greater.
enum class Presence { never, maybe, always };

Presence opposite(Presence presence);
/// For the branch below a test of this value.
Presence presence_of(TestValue value);

/// The #if lines that are open at one place in a file. Each step is given the presence that its
/// own test alone would give.
class IfNesting {
 public:
  [[nodiscard]] Presence now() const { return now_; }
  [[nodiscard]] bool is_open() const { return !open_.empty(); }

  /// For #if. Its first branch is entered next.
  void open() { open_.push_back({now_, Presence::always}); }
  void enter_branch(Presence test);
  /// Neither this branch nor a later one counts as compiled.
  void pass_over_rest();
  /// For #endif.
  void close();
  /// The present branch turns out to be compiled wherever its #if is.
  void take_for_granted() { now_ = open_.back().outside; }

 private:
  struct OpenIf {
    Presence outside;
    /// Whether every branch so far was passed over.
    Presence is_undecided;
  };

  std::vector<OpenIf> open_;
  Presence now_ = Presence::always;
};

}  // namespace cuweld

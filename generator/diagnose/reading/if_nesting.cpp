#include "diagnose/reading/if_nesting.hpp"

#include <algorithm>

namespace cuweld {

Presence opposite(Presence presence) {
  if (presence == Presence::maybe) {
    return presence;
  }
  return presence == Presence::never ? Presence::always : Presence::never;
}

Presence presence_of(TestValue value) {
  if (!value) {
    return Presence::maybe;
  }
  return *value != 0 ? Presence::always : Presence::never;
}

void IfNesting::enter_branch(Presence test) {
  OpenIf& innermost = open_.back();
  now_ = std::min({innermost.outside, innermost.is_undecided, test});
  innermost.is_undecided = std::min(innermost.is_undecided, opposite(test));
}

void IfNesting::pass_over_rest() {
  now_ = Presence::never;
  open_.back().is_undecided = Presence::never;
}

void IfNesting::close() {
  now_ = open_.back().outside;
  open_.pop_back();
}

}  // namespace cuweld

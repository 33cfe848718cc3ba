#pragma once

#include <set>

#include "diagnose/reading/old_sources.hpp"

namespace cuweld {

/// Tells the expressions of a function that have the same value in every thread of a block. Where
/// it is not sure, it says no.
class UniformValues {
 public:
  /// `inside` is any spot in the function.
  UniformValues(OldSources& sources, const Spot& inside, Span body)
      : sources_(sources), inside_(inside), body_(body) {}

  bool is_uniform(Span expression);

 private:
  bool has_uniform_words(const Passage& passage, Span expression);
  bool is_uniform_name(std::string_view name);
  bool has_uniform_start(std::string_view name);
  bool keeps_uniform(Index use);
  [[nodiscard]] bool may_change_arguments(std::string_view callee) const;

  OldSources& sources_;
  Spot inside_;
  Span body_;
  /// The names that are being looked into, or have been found uniform.
  std::set<std::string_view> assumed_;
};

}  // namespace cuweld

#pragma once

#include <set>
#include <string_view>

#include "driver/assignments.hpp"
#include "driver/volatile_names.hpp"

namespace cuweld::driver {

/// Older code counts on a warp's lanes moving in step around volatile memory. So every lane works
/// out its value, then every lane stores, and then all go on:
///
///   sums[i] += sums[i + 1];   becomes   sums[i] += Step<decltype((sums[i]))>().after(sums[i + 1]);
///
/// The lanes meet in `after`, and again when the Step is destroyed. The host compiler knows whether
/// the target is volatile, however it is spelt, and a Step does nothing if not. The lanes also meet
/// after an `if` in which some of them may have stored.
class Lockstep {
 public:
  Lockstep(Preprocessed& file, const VolatileNames& volatile_names)
      : file_(file), tokens_(file.tokens()), volatile_names_(volatile_names) {}

  /// For each function or lambda of device code, in order. A lambda's name is empty.
  void rewrite(std::string_view name, Span parameters, Span body);

 private:
  [[nodiscard]] bool starts_statement(Index at) const;
  [[nodiscard]] bool may_start_expression(Index at) const;
  [[nodiscard]] bool looks_like_declarator(Span target) const;
  [[nodiscard]] bool may_be_shared(Span target, Index parameters) const;
  [[nodiscard]] bool may_store(Span code) const;
  void rewrite_store(const Assignment& store);

  Preprocessed& file_;
  const Tokens& tokens_;
  const VolatileNames& volatile_names_;
  std::set<std::string_view> storing_functions_;
  /// Where the assignments that are known to be no initialisers begin.
  std::set<Index> expressions_;
};

}  // namespace cuweld::driver

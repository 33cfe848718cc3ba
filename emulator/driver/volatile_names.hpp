#pragma once

#include <map>
#include <string_view>

#include "driver/preprocessed.hpp"

namespace cuweld::driver {

/// The variables that are declared with `volatile`, or with a type that has it. This is a quick
/// guess from the text: it cannot see through a template's parameter.
class VolatileNames {
 public:
  explicit VolatileNames(const Preprocessed& file);

  /// Whether the user's own code has the qualifier anywhere.
  [[nodiscard]] bool is_used() const { return is_used_; }
  /// Whether the token is the qualifier, or a name that may have it.
  [[nodiscard]] bool has(Index at) const;
  [[nodiscard]] bool has_any(Span span) const;
  /// Whether other threads can reach the very variable that the token names.
  [[nodiscard]] bool is_shared(Index at) const;

 private:
  struct Variable {
    Span scope;
    bool is_shared;
  };

  [[nodiscard]] bool is_qualifier(Index at) const;
  void note_declaration(Index at);
  void note_deduced(Index at);

  const Tokens& tokens_;
  std::multimap<std::string_view, Variable> variables_;
  std::set<std::string_view> types_;
  bool is_used_ = false;
};

}  // namespace cuweld::driver

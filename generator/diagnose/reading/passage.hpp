#pragma once

#include <unordered_map>
#include <vector>

#include "source/tokens.hpp"

namespace cuweld {

/// A name where it is declared.
struct DeclaredName {
  Index name;
  /// The last word of its type, with any template arguments.
  Span type;
  /// Where the name stops being known.
  Index scope_end;
};

/// A run of code that is read by itself: all of a file's code, or one #define without its #.
class Passage {
 public:
  enum class Scope { file, type, function, parentheses };

  explicit Passage(std::vector<Token> code);
  explicit Passage(const Token& definition);

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  /// Empty for a file's code.
  [[nodiscard]] std::string_view macro() const { return body_ > 0 ? tokens_[1].text : ""; }
  /// Its first token, which for a macro is the one after the name and the parameters.
  [[nodiscard]] Index body() const { return body_; }

  /// The innermost bracket that is open at a token, or -1.
  [[nodiscard]] Index bracket_around(Index at) const { return brackets_[at]; }
  [[nodiscard]] Scope scope_at(Index at) const;

  /// For the `.` or `->` at `access`: the expression before it, and that expression's last name.
  /// In `a.cards[i].clockRate` those are `a.cards[i]` and `cards`.
  [[nodiscard]] Span object_before(Index access) const;
  [[nodiscard]] Index name_before(Index access) const;
  /// Whether the expression is assigned to or stepped, or has its address taken.
  [[nodiscard]] bool may_be_written(Span expression) const;
  [[nodiscard]] bool is_address_operator(Index at) const;

  /// In their order in the text. It goes by shape, with no table of the names that are types.
  [[nodiscard]] const std::vector<DeclaredName>& declarations_of(std::string_view name) const;

 private:
  void find_brackets();
  [[nodiscard]] bool is_operand_name(Index at) const;
  [[nodiscard]] Index before_declarator(Index name) const;
  [[nodiscard]] Span type_ending_at(Index last) const;
  [[nodiscard]] Index end_of_scope(Index name) const;
  void find_declarations() const;

  Tokens tokens_;
  Index body_ = 0;
  std::vector<Index> brackets_;
  /// Filled when it is first wanted.
  mutable std::unordered_map<std::string_view, std::vector<DeclaredName>> declarations_;
  mutable bool has_found_declarations_ = false;
};

}  // namespace cuweld

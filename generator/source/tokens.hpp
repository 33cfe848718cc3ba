#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"

namespace cuweld {

/// A token's position. Signed, so that looking before the first token is harmless.
using Index = std::ptrdiff_t;

/// The tokens from `first` up to, and without, `end`.
struct Span {
  Index first = 0;
  Index end = 0;

  [[nodiscard]] bool empty() const { return first >= end; }
  [[nodiscard]] bool contains(Index at) const { return at >= first && at < end; }
};

/// Code without its comments and directives, with brackets paired.
class Tokens {
 public:
  Tokens() = default;
  explicit Tokens(std::vector<Token> code);
  /// Lexes `text`. Its directives are appended to `directives`, if that is given.
  explicit Tokens(std::string_view text, std::vector<Token>* directives = nullptr);

  [[nodiscard]] Index size() const { return static_cast<Index>(tokens_.size()); }
  /// An empty token, outside the text.
  const Token& operator[](Index at) const { return at >= 0 && at < size() ? tokens_[at] : none_; }
  [[nodiscard]] bool is_word(Index at) const { return (*this)[at].kind == TokenKind::word; }
  /// Whether the token is one of the space-separated `choices`.
  [[nodiscard]] bool is_any(Index at, std::string_view choices) const;

  /// The other half of a (), [] or {} pair. Any other token is its own partner.
  [[nodiscard]] Index partner(Index at) const {
    return at >= 0 && at < size() ? partners_[at] : at;
  }
  /// The next token, past the whole group if `at` opens one.
  [[nodiscard]] Index after(Index at) const { return std::max(at, partner(at)) + 1; }
  [[nodiscard]] Span inside(Index open) const { return {open + 1, partner(open)}; }
  /// False for all but a `<` after a name, and for a shift.
  [[nodiscard]] bool may_open_angle(Index at) const;
  /// The other half of a pair of template brackets, or `at` if it seems to be an operator.
  [[nodiscard]] Index angle_partner(Index at) const;
  /// Steps back over any template arguments that end at `last`: from the `>` of `list<int>` to
  /// `list`.
  [[nodiscard]] Index name_ending_at(Index last) const {
    return (*this)[last] == ">" ? angle_partner(last) - 1 : last;
  }

  /// The first of `choices` from `at` on that is outside further brackets, or else the bracket
  /// that closes around `at`.
  [[nodiscard]] Index find_outside(Index at, std::string_view choices) const;
  [[nodiscard]] bool mentions(Span span, std::string_view choices) const;
  [[nodiscard]] bool mentions_any(Span span, const std::vector<std::string_view>& words) const;
  /// The items of a comma-separated list. Commas in template brackets do not separate.
  [[nodiscard]] std::vector<Span> items(Span list) const;
  /// On one line, with a space wherever the text had a gap.
  [[nodiscard]] std::string text(Span span) const;

 private:
  void pair_brackets();

  std::vector<Token> tokens_;
  std::vector<std::int32_t> partners_;
  Token none_;
};

}  // namespace cuweld

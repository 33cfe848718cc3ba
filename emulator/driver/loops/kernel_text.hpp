#pragma once

#include <deque>
#include <string>
#include <vector>

#include "source/tokens.hpp"

namespace cuweld::driver::loops {

/// A kernel's parameters and body as tokens of their own, into which callees can be written.
class KernelText {
 public:
  struct Piece {
    Token token;
    /// The token of the file that it is, or stands for.
    Index origin = 0;
  };
  using Pieces = std::vector<Piece>;

  /// `whole` begins with the parameters' `(`, and ends with the body's `}`.
  KernelText(const Tokens& file, Span whole);

  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  /// The body's `{`. The parameters' `(` is the first token.
  [[nodiscard]] Index body() const { return tokens_.partner(tokens_.size() - 1); }
  [[nodiscard]] Index origin_of(Index at) const;

  [[nodiscard]] Pieces pieces_of(Span span) const;
  /// The tokens of new code.
  Pieces pieces_for(std::string code, Index origin);
  void replace(Span span, const Pieces& pieces);

 private:
  Pieces pieces_;
  Tokens tokens_;
  /// What the tokens of new code point into.
  std::deque<std::string> new_code_;
};

}  // namespace cuweld::driver::loops

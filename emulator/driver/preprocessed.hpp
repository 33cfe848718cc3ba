#pragma once

#include <set>
#include <string>
#include <vector>

#include "source/tokens.hpp"
#include "support/edits.hpp"

namespace cuweld::driver {

/// The host compiler's -E output, and the changes being made to it. No change adds or removes a
/// line, so the line markers go on pointing at the user's own files.
class Preprocessed {
 public:
  explicit Preprocessed(std::string_view text);

  const Tokens& tokens() const { return tokens_; }
  const std::vector<Token>& directives() const { return directives_; }
  Edits& edits() { return edits_; }

  void replace(Index at, std::string text) { edits_.replace(tokens_[at].text, std::move(text)); }
  void insert_before(Index at, std::string text) {
    edits_.insert_before(tokens_[at].text, std::move(text));
  }
  void insert_after(Index at, std::string text) {
    edits_.insert_after(tokens_[at].text, std::move(text));
  }
  /// Leaves spaces, which keeps the columns of later errors right.
  void blank(Span span);

  /// "file:line" of a token.
  std::string place(Index at) const;
  std::set<std::string> included_files() const;

 private:
  std::vector<Token> directives_;
  Tokens tokens_;
  Edits edits_;
};

}  // namespace cuweld::driver

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cuweld {

enum class TokenKind : std::uint8_t { word, number, string, character, symbol, comment, directive };

struct Token {
  /// Points into the text that was lexed.
  std::string_view text;
  std::uint32_t line = 0;
  TokenKind kind = TokenKind::symbol;

  /// Readers ask this many times of each token, and the first letter settles most without a call.
  bool operator==(std::string_view other) const {
    return text.size() == other.size() &&
           (text.empty() || (text[0] == other[0] && (text.size() == 1 || text == other)));
  }
};

/// The text from the start of one token to the end of another.
inline std::string_view text_through(const Token& first, const Token& last) {
  return {first.text.data(), last.text.data() + last.text.size()};
}

/// Whether a word is written in capitals, as macros are.
bool looks_like_macro(std::string_view word);

/// Whether a line of C ends with the letter at `at`. Compilers take LF, CR LF and a lone CR, even
/// where one file mixes them.
inline bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && (at + 1 == text.size() || text[at + 1] != '\n'));
}

/// Splits C, C++ or CUDA text, preprocessed or not, into tokens. It accepts any bytes.
/// A directive is one token. `<<` and `>>` are two, since they may be template brackets.
class Lexer {
 public:
  explicit Lexer(std::string_view text, std::uint32_t first_line = 1);

  std::optional<Token> next();
  std::optional<Token> next_past_comments();

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] bool is_in_line() const { return at_ < text_.size() && !ends_line(text_, at_); }
  bool skip_splice();
  void skip_space();
  TokenKind read_token();
  TokenKind read_word();
  void read_number();
  void read_quoted();
  void read_raw_string();
  void read_comment();
  void read_directive();
  void read_symbol();

  std::string_view text_;
  std::size_t at_ = 0;
  std::uint32_t line_;
  bool at_line_start_ = true;
};

}  // namespace cuweld

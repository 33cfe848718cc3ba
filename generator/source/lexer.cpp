#include "source/lexer.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

inline bool is_in_word(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         is_digit(letter) || letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
}

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

}  // namespace

bool looks_like_macro(std::string_view word) {
  const auto is_capital_or_digit = [](char letter) {
    return (letter >= 'A' && letter <= 'Z') || letter == '_' || is_digit(letter);
  };
  return word.size() > 1 && !is_digit(word[0]) && std::ranges::all_of(word, is_capital_or_digit);
}

Lexer::Lexer(std::string_view text, std::uint32_t first_line)
    : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), line_(first_line) {}

std::optional<Token> Lexer::next() {
  skip_space();
  if (at_ >= text_.size()) {
    return std::nullopt;
  }
  const std::size_t start = at_;
  const TokenKind kind = read_token();
  at_ = std::min(at_, text_.size());
  const Token token{text_.substr(start, at_ - start), line_, kind};
  if (kind >= TokenKind::string && kind != TokenKind::symbol) {
    for (std::size_t at = start; at < at_; ++at) {
      line_ += ends_line(text_, at) ? 1 : 0;
    }
  }
  at_line_start_ = at_line_start_ && kind == TokenKind::comment;
  return token;
}

std::optional<Token> Lexer::next_past_comments() {
  std::optional<Token> token = next();
  while (token && token->kind == TokenKind::comment) {
    token = next();
  }
  return token;
}

bool Lexer::skip_splice() {
  if (peek() != '\\' || (peek(1) != '\r' && peek(1) != '\n')) {
    return false;
  }
  at_ += ends_line(text_, at_ + 1) ? 2 : 3;
  return true;
}

void Lexer::skip_space() {
  while (at_ < text_.size()) {
    if (ends_line(text_, at_)) {
      ++line_;
      ++at_;
      at_line_start_ = true;
    } else if (static_cast<unsigned char>(peek()) <= ' ') {
      ++at_;
    } else if (skip_splice()) {
      ++line_;
    } else {
      return;
    }
  }
}

TokenKind Lexer::read_token() {
  const char first = peek();
  if (is_digit(first) || (first == '.' && is_digit(peek(1)))) {
    read_number();
    return TokenKind::number;
  }
  if (is_in_word(first)) {
    return read_word();
  }
  if (first == '"' || first == '\'') {
    read_quoted();
    return first == '"' ? TokenKind::string : TokenKind::character;
  }
  if (first == '/' && (peek(1) == '/' || peek(1) == '*')) {
    read_comment();
    return TokenKind::comment;
  }
  if (first == '#' && at_line_start_) {
    read_directive();
    return TokenKind::directive;
  }
  read_symbol();
  return TokenKind::symbol;
}

TokenKind Lexer::read_word() {
  const std::size_t start = at_;
  while (is_in_word(peek())) {
    ++at_;
  }
  const std::string_view word = text_.substr(start, at_ - start);
  if (peek() == '"' && is_listed(word, "R LR uR UR u8R")) {
    read_raw_string();
    return TokenKind::string;
  }
  if ((peek() == '"' || peek() == '\'') && is_listed(word, "L u U u8")) {
    return read_token();
  }
  return TokenKind::word;
}

void Lexer::read_number() {
  for (++at_;; ++at_) {
    const bool is_exponent_sign = is_one_of(peek(), "+-") && is_one_of(text_[at_ - 1], "eEpP");
    const bool is_separator = peek() == '\'' && is_in_word(peek(1));
    if (!is_in_word(peek()) && peek() != '.' && !is_exponent_sign && !is_separator) {
      return;
    }
  }
}

// An unclosed quote ends with its line, as an apostrophe under #if 0 does.
void Lexer::read_quoted() {
  const char quote = text_[at_++];
  while (is_in_line() && peek() != quote) {
    if (!skip_splice()) {
      at_ += peek() == '\\' ? 2 : 1;
    }
  }
  at_ += peek() == quote ? 1 : 0;
}

void Lexer::read_raw_string() {
  constexpr std::size_t longest_delimiter = 16;
  const std::size_t length = text_.substr(at_ + 1, longest_delimiter + 1).find('(');
  if (length == std::string_view::npos) {
    read_quoted();
    return;
  }
  const std::string end = ")" + std::string(text_.substr(at_ + 1, length)) + "\"";
  at_ = std::min(text_.find(end, at_ + length + 2), text_.size()) + end.size();
}

void Lexer::read_comment() {
  if (peek(1) == '*') {
    at_ = std::min(text_.find("*/", at_ + 2), text_.size()) + 2;
    return;
  }
  while (is_in_line()) {
    if (peek() != '\\' || !skip_splice()) {
      ++at_;
    }
  }
}

// A trailing // comment is left for the next token.
void Lexer::read_directive() {
  while (is_in_line() && (peek() != '/' || peek(1) != '/')) {
    if (peek() == '"' || peek() == '\'') {
      read_quoted();
    } else if (peek() == '/' && peek(1) == '*') {
      read_comment();
    } else if (!skip_splice()) {
      ++at_;
    }
  }
}

void Lexer::read_symbol() {
  const char first = peek();
  const char second = peek(1);
  if (first == second &&
      ((first == '.' && peek(2) == '.') || (is_one_of(first, "<>") && peek(2) == '='))) {
    at_ += 3;
  } else if ((first == second && is_one_of(first, ":+-&|#")) || (first == '-' && second == '>') ||
             (second == '=' && is_one_of(first, "=!<>+-*/%&|^"))) {
    at_ += 2;
  } else {
    ++at_;
  }
}

}  // namespace cuweld

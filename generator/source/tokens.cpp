#include "source/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "support/text.hpp"

namespace cuweld {

Tokens::Tokens(std::vector<Token> code) : tokens_(std::move(code)) { pair_brackets(); }

Tokens::Tokens(std::string_view text, std::vector<Token>* directives) {
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next_past_comments()) {
    if (token->kind != TokenKind::directive) {
      tokens_.push_back(*token);
    } else if (directives != nullptr) {
      directives->push_back(*token);
    }
  }
  pair_brackets();
}

void Tokens::pair_brackets() {
  partners_.resize(tokens_.size());
  std::iota(partners_.begin(), partners_.end(), 0);
  std::vector<std::int32_t> open;
  for (std::int32_t at = 0; at < size(); ++at) {
    const char letter = tokens_[at].kind == TokenKind::symbol ? tokens_[at].text[0] : ' ';
    if (letter == '(' || letter == '[' || letter == '{') {
      open.push_back(at);
    } else if (letter == ')' || letter == ']' || letter == '}') {
      // In broken code, braces outrank the other brackets.
      while (letter == '}' && !open.empty() && tokens_[open.back()] != "{") {
        open.pop_back();
      }
      const char opener = letter == ')' ? '(' : static_cast<char>(letter - 2);
      if (!open.empty() && tokens_[open.back()].text[0] == opener) {
        std::swap(partners_[at], partners_[open.back()]);
        open.pop_back();
      }
    }
  }
}

bool Tokens::is_any(Index at, std::string_view choices) const {
  return is_listed((*this)[at].text, choices);
}

bool Tokens::may_open_angle(Index at) const {
  return (*this)[at] == "<" && is_word(at - 1) && (*this)[at + 1] != "<";
}

Index Tokens::angle_partner(Index at) const {
  // Keeps a long run of comparisons from taking quadratic time.
  constexpr int longest_argument_list = 400;
  constexpr int deepest_nesting = 24;
  const Index step = (*this)[at] == "<" ? 1 : -1;
  const char own_letter = (*this)[at].text.size() == 1 ? (*this)[at].text[0] : ' ';
  int depth = 0;
  Index next = at;
  for (int seen = 0; seen < longest_argument_list && depth <= deepest_nesting;
       ++seen, next += step) {
    const Token& token = (*this)[next];
    const char letter = token.text.size() == 1 ? token.text[0] : ' ';
    if (letter == '>' || (letter == '<' && (next == at || may_open_angle(next)))) {
      depth += letter == own_letter ? 1 : -1;
    } else if (token.text.empty() || letter == ';' || (partner(next) - next) * step < 0) {
      break;
    }
    if (depth == 0) {
      return next;
    }
    next = partner(next);
  }
  return at;
}

Index Tokens::find_outside(Index at, std::string_view choices) const {
  // Most searches are for punctuation, and so need not look at words.
  const bool seeks_words = std::ranges::any_of(
      choices, [](char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; });
  while (at < size() && partner(at) >= at &&
         ((is_word(at) && !seeks_words) || !is_any(at, choices))) {
    at = after(at);
  }
  return at;
}

bool Tokens::mentions(Span span, std::string_view choices) const {
  for (Index at = span.first; at < span.end; ++at) {
    if (is_any(at, choices)) {
      return true;
    }
  }
  return false;
}

bool Tokens::mentions_any(Span span, const std::vector<std::string_view>& words) const {
  for (Index at = span.first; at < span.end; ++at) {
    if (has_item(words, (*this)[at].text)) {
      return true;
    }
  }
  return false;
}

std::vector<Span> Tokens::items(Span list) const {
  std::vector<Span> found;
  Index first = list.first;
  for (Index at = first; at < list.end; at = after(at)) {
    if (may_open_angle(at) && angle_partner(at) < list.end) {
      at = angle_partner(at);
    } else if ((*this)[at] == ",") {
      found.push_back({first, at});
      first = at + 1;
    }
  }
  if (!list.empty()) {
    found.push_back({first, list.end});
  }
  return found;
}

std::string Tokens::text(Span span) const {
  std::string joined;
  for (Index at = span.first; at < span.end; ++at) {
    if (at > span.first && (*this)[at - 1].text.end() != (*this)[at].text.begin()) {
      joined += ' ';
    }
    joined += (*this)[at].text;
  }
  return joined;
}

}  // namespace cuweld

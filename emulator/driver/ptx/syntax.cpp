#include "driver/ptx/syntax.hpp"

#include <fmt/format.h>

#include <cctype>

#include "driver/ptx/refusal.hpp"
#include "support/text.hpp"

namespace cuweld::driver::ptx {
namespace {

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
         letter == '%' || letter == '.';
}

/// The length of the comment, word, string or operator that `text` starts with.
std::size_t first_word_length(std::string_view text) {
  const auto length_through = [&](std::string_view end, std::size_t from) {
    const std::size_t found = text.find(end, from);
    return found == std::string_view::npos ? text.size() : found + end.size();
  };
  if (text.starts_with("//")) {
    return length_through("\n", 2);
  }
  if (text.starts_with("/*")) {
    return length_through("*/", 2);
  }
  if (text.starts_with('"')) {
    return length_through("\"", 1);
  }
  if (!is_in_word(text[0])) {
    return text.starts_with("<<") || text.starts_with(">>") ? 2 : 1;
  }
  const bool is_decimal = is_digit(text[0]) && (text.size() < 2 || is_digit(text[1]) ||
                                                text[1] == '.' || text[1] == 'e');
  std::size_t length = 1;
  while (length < text.size()) {
    const bool is_exponent_sign = is_decimal && (text[length] == '+' || text[length] == '-') &&
                                  (text[length - 1] == 'e' || text[length - 1] == 'E');
    if (text.substr(length).starts_with("::")) {
      length += 2;
    } else if (is_in_word(text[length]) || is_exponent_sign) {
      // An operand may follow its instruction with no space between them.
      if (text[length] == '%') {
        break;
      }
      ++length;
    } else {
      break;
    }
  }
  return length;
}

std::vector<std::string> split_into_words(std::string_view source) {
  // %= makes a label unique, which every label here is already.
  const std::string text = replace_all(replace_all(source, "%%", "%"), "%=", "$");
  std::vector<std::string> words;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view word = rest.substr(0, first_word_length(rest));
    rest.remove_prefix(word.size());
    if (!trim(word).empty() && !word.starts_with("//") && !word.starts_with("/*")) {
      words.emplace_back(word);
    }
  }
  return words;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : words_(split_into_words(text)) {}

  std::vector<Statement> run() {
    while (at_ < words_.size()) {
      read_statement();
    }
    return std::move(statements_);
  }

 private:
  [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : std::string_view();
  }

  bool accept(std::string_view word) {
    const bool is_next = peek() == word;
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  [[noreturn]] void refuse_next(std::string_view expected) const {
    throw Refusal(fmt::format("{}the PTX has '{}' where {} should be",
                              instruction_.empty() ? "" : "in " + instruction_ + ", ", peek(),
                              expected));
  }

  void expect(std::string_view word) {
    if (!accept(word)) {
      refuse_next(fmt::format("'{}'", word));
    }
  }

  std::string read_name() {
    if (!is_name(peek())) {
      refuse_next("a name");
    }
    return words_[at_++];
  }

  void read_statement() {
    instruction_.clear();
    if (accept("{")) {
      statements_.push_back({.kind = Statement::Kind::open_scope});
    } else if (accept("}")) {
      statements_.push_back({.kind = Statement::Kind::close_scope});
    } else if (peek(1) == ":") {
      statements_.push_back({.kind = Statement::Kind::label, .name = read_name()});
      expect(":");
    } else if (peek() == ".reg" || peek().starts_with(".reg.")) {
      read_declaration();
    } else if (accept(".pragma")) {
      // It is advice to the assembler.
      while (!peek().empty() && !accept(";")) {
        ++at_;
      }
    } else if (peek().starts_with('.')) {
      throw Refusal(fmt::format("the PTX directive {} is not emulated", peek()));
    } else if (!accept(";")) {
      read_instruction();
    }
  }

  /// .reg .v2 .f32 a, r<4>;
  void read_declaration() {
    std::string directives;
    while (peek().starts_with('.')) {
      directives += words_[at_++];
    }
    const std::vector<std::string> parts = split(directives, '.');
    Statement declaration{.kind = Statement::Kind::declaration, .type = parts.back()};
    if (has_item(parts, "v2")) {
      declaration.length = 2;
    } else if (has_item(parts, "v4")) {
      declaration.length = 4;
    }
    do {
      declaration.name = read_name();
      if (accept("<")) {
        if (!is_number(peek())) {
          refuse_next("a number");
        }
        declaration.name += fmt::format("<{}>", words_[at_++]);
        expect(">");
      }
      statements_.push_back(declaration);
    } while (accept(","));
    expect(";");
  }

  void read_instruction() {
    Statement instruction;
    if (accept("@")) {
      if (accept("!")) {
        instruction.guard.emplace_back("!");
      }
      instruction.guard.push_back(read_name());
    }
    instruction.name = read_name();
    while (peek().starts_with('.') && is_name(peek())) {
      instruction.name += words_[at_++];
    }
    instruction_ = instruction.name;
    if (peek() != ";") {
      do {
        instruction.arguments.push_back(read_argument(instruction.arguments.empty()));
      } while (accept(","));
    }
    expect(";");
    statements_.push_back(std::move(instruction));
  }

  Argument read_argument(bool is_first) {
    Argument argument;
    if (accept("{")) {
      argument.shape = Argument::Shape::vector;
      do {
        argument.parts.push_back(read_expression());
      } while (accept(","));
      expect("}");
    } else if (accept("[")) {
      argument = {Argument::Shape::address, {read_expression()}};
      expect("]");
    } else if (is_first && peek(1) == "|") {
      argument = {Argument::Shape::pair, {{read_name()}}};
      expect("|");
      argument.parts.push_back({read_name()});
    } else {
      argument.parts.push_back(read_expression());
    }
    return argument;
  }

  /// Its operators are C's, so it is enough to see that they alternate with values.
  Expression read_expression() {
    Expression expression;
    int depth = 0;
    for (;;) {
      while (is_any_of(peek(), {"(", "-", "+", "!", "~"})) {
        depth += peek() == "(" ? 1 : 0;
        expression.push_back(words_[at_++]);
      }
      expression.push_back(is_numeral(peek()) ? words_[at_++] : read_name());
      for (; depth > 0 && peek() == ")"; --depth) {
        expression.push_back(words_[at_++]);
      }
      if (!is_any_of(peek(), {"+", "-", "*", "/", "&", "|", "^", "<<", ">>"})) {
        break;
      }
      expression.push_back(words_[at_++]);
    }
    if (depth > 0) {
      refuse_next("')'");
    }
    return expression;
  }

  std::vector<std::string> words_;
  std::size_t at_ = 0;
  /// The one being read, for messages.
  std::string instruction_;
  std::vector<Statement> statements_;
};

}  // namespace

bool is_numeral(std::string_view word) {
  const std::size_t first = word.starts_with('.') ? 1 : 0;
  return word.size() > first && is_digit(word[first]);
}

bool is_name(std::string_view word) {
  return !word.empty() && is_in_word(word[0]) && !is_numeral(word);
}

std::vector<Statement> parse(std::string_view text) { return Parser(text).run(); }

}  // namespace cuweld::driver::ptx

#include "driver/loops/expression_parser.hpp"

#include <fmt/format.h>

#include <array>

#include "support/text.hpp"

namespace cuweld::driver::loops {
namespace {

/// From the weakest to the strongest.
constexpr std::array binary_operators = std::to_array<std::string_view>(
    {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"});

/// Each of these would need the copy to keep more than the values of its variables.
constexpr std::string_view unsupported_words =
    "goto asm __asm __asm__ try throw new delete decltype typeof __typeof __typeof__ __decltype "
    "operator this noexcept alloca __builtin_alloca";

std::optional<int> strength_of(std::string_view sign) {
  for (std::size_t strength = 0; strength < binary_operators.size(); ++strength) {
    if (is_listed(sign, binary_operators[strength])) {
      return static_cast<int>(strength);
    }
  }
  return std::nullopt;
}

template <typename... Operand>
std::vector<Expression> operands_of(Operand... operand) {
  std::vector<Expression> operands;
  (operands.push_back(std::move(operand)), ...);
  return operands;
}

}  // namespace

void ExpressionParser::give_up(Index at) const {
  throw KeepsFibers{fmt::format("the syntax at '{}' is not covered", tokens_[at].text), at};
}

void ExpressionParser::declare(Variable& variable) {
  variable.number = variable.name;
  visible_.push_back(&variable);
  kernel_.names[variable.name] = &variable;
}

Variable* ExpressionParser::look_up(Index at) const {
  if (!tokens_.is_word(at) || tokens_.is_any(at - 1, ". -> ::")) {
    return nullptr;
  }
  for (auto variable = visible_.rbegin(); variable != visible_.rend(); ++variable) {
    // Only a type or a namespace can come before `::`.
    const bool can_be_meant = tokens_[at + 1] != "::" || (*variable)->role == Variable::Role::type;
    if (can_be_meant && tokens_[(*variable)->name] == tokens_[at].text) {
      return *variable;
    }
  }
  return nullptr;
}

void ExpressionParser::find_names(Span span) {
  for (Index at = span.first; at < span.end; ++at) {
    if (tokens_.is_any(at, unsupported_words) || tokens_[at] == "{") {
      give_up(at);
    }
    if (tokens_[at] == "__attribute__") {
      // The attribute's own name follows two brackets.
      at += 3;
    } else if (Variable* const variable = look_up(at)) {
      kernel_.names[at] = variable;
    }
  }
}

// What may be either is taken for a template, since less is then assumed about it.
bool ExpressionParser::opens_template_arguments(Index open) const {
  const Index close = tokens_.may_open_angle(open) ? tokens_.angle_partner(open) : open;
  for (Index at = open; at < close; ++at) {
    const Variable* const variable = look_up(at);
    if (tokens_[at] == "sizeof") {
      at = tokens_.partner(at + 1);
    } else if (variable != nullptr && !variable->is_const &&
               variable->role != Variable::Role::type) {
      return false;
    }
  }
  return close != open &&
         (tokens_.is_any(close + 1, "( ::") || !tokens_.mentions({open, close}, "&& || ?"));
}

Index ExpressionParser::end_of_name(Index first) const {
  Index at = tokens_[first] == "::" ? first + 1 : first;
  for (;; ++at) {
    at += tokens_[at] == "template" ? 1 : 0;
    if (!tokens_.is_word(at) || tokens_.is_any(at, unsupported_words)) {
      give_up(at);
    }
    at = opens_template_arguments(at + 1) ? tokens_.angle_partner(at + 1) + 1 : at + 1;
    if (tokens_[at] != "::") {
      return at;
    }
  }
}

Index ExpressionParser::last_word_before(Index name_end) const {
  const Index last = name_end - 1;
  return tokens_[last] == ">" ? tokens_.angle_partner(last) - 1 : last;
}

bool ExpressionParser::names_type(Index last_word) const {
  const Variable* const variable = look_up(last_word);
  return variable != nullptr ? variable->role == Variable::Role::type
                             : types_.has(tokens_[last_word].text);
}

bool ExpressionParser::opens_cast(Index open) const {
  const Index close = tokens_.partner(open);
  Index at = open + 1;
  if (tokens_.is_any(at, type_qualifiers)) {
    return true;
  }
  if (tokens_.is_any(at, type_keywords)) {
    // `(float(x) + y)` is none, and `(float (*)[4])` is.
    return tokens_[at + 1] != "(" || (tokens_[at + 3] == ")" && tokens_.is_any(at + 2, "* &"));
  }
  const Variable* const variable = look_up(at);
  if ((variable != nullptr && variable->role != Variable::Role::type) ||
      (!tokens_.is_word(at) && tokens_[at] != "::")) {
    return false;
  }
  const Index name_end = end_of_name(at);
  for (at = name_end; at < close; ++at) {
    if (!tokens_.is_any(at, "* & &&") && !tokens_.is_any(at, type_qualifiers)) {
      return false;
    }
  }
  const bool operand_follows = tokens_[close + 1].kind != TokenKind::symbol;
  const bool operand_may_follow = tokens_.is_any(close + 1, "( + - * & ++ -- ! ~ :: {");
  return name_end < close || operand_follows ||
         (operand_may_follow && names_type(last_word_before(name_end)));
}

Expression ExpressionParser::made(Expression::Kind kind, Index first, std::string_view word,
                                  std::vector<Expression> operands) const {
  return {.kind = kind, .span = {first, at_}, .word = word, .operands = std::move(operands)};
}

void ExpressionParser::expect(std::string_view token) {
  if (tokens_[at_] != token) {
    give_up(at_);
  }
  ++at_;
}

Expression ExpressionParser::read(Span span) {
  at_ = span.first;
  Expression expression = read_commas();
  if (at_ != span.end) {
    give_up(at_);
  }
  return expression;
}

Expression ExpressionParser::read_value(Index first) {
  at_ = first;
  return read_assignment();
}

Expression ExpressionParser::read_list(Index open) {
  const Index close = tokens_.partner(open);
  std::vector<Expression> items;
  for (at_ = open + 1; at_ < close;) {
    items.push_back(read_assignment());
    if (at_ != close) {
      expect(",");
    }
  }
  expect(tokens_[open] == "(" ? ")" : "}");
  return made(Expression::Kind::list, open, tokens_[open].text, std::move(items));
}

Expression ExpressionParser::read_commas() {
  const Index first = at_;
  Expression left = read_assignment();
  while (tokens_[at_] == ",") {
    ++at_;
    Expression right = read_assignment();
    left =
        made(Expression::Kind::comma, first, ",", operands_of(std::move(left), std::move(right)));
  }
  return left;
}

Expression ExpressionParser::read_assignment() {
  const Index first = at_;
  if (tokens_[first] == "{") {
    return read_list(first);
  }
  Expression left = read_binary(0);
  const Index sign = at_;
  if (tokens_[sign] == "?") {
    ++at_;
    Expression chosen = read_commas();
    expect(":");
    Expression other = read_assignment();
    return made(Expression::Kind::conditional, first, "?",
                operands_of(std::move(left), std::move(chosen), std::move(other)));
  }
  if (!tokens_.is_any(sign, "= += -= *= /= %= &= |= ^= <<= >>=")) {
    return left;
  }
  ++at_;
  Expression value = read_assignment();
  return made(Expression::Kind::assignment, first, tokens_[sign].text,
              operands_of(std::move(left), std::move(value)));
}

// The lexer gives a shift as two tokens.
std::string_view ExpressionParser::binary_operator() const {
  if (tokens_[at_] == "<" && tokens_[at_ + 1] == "<") {
    return "<<";
  }
  if (tokens_[at_] == ">" && tokens_[at_ + 1] == ">") {
    return ">>";
  }
  return tokens_[at_].text;
}

Expression ExpressionParser::read_binary(int weakest) {
  const Index first = at_;
  Expression left = read_unary();
  for (;;) {
    const std::string_view sign = binary_operator();
    const std::optional<int> strength = strength_of(sign);
    if (!strength || *strength < weakest) {
      return left;
    }
    at_ += sign == tokens_[at_].text ? 1 : 2;
    Expression right = read_binary(*strength + 1);
    left =
        made(Expression::Kind::binary, first, sign, operands_of(std::move(left), std::move(right)));
  }
}

Expression ExpressionParser::read_cast(Index first, Span type, Expression operand) {
  find_names(type);
  Expression cast = made(Expression::Kind::cast, first, "", operands_of(std::move(operand)));
  cast.type = type;
  cast.sort = types_.sort_of(tokens_, type);
  return cast;
}

Expression ExpressionParser::read_unary() {
  using enum Expression::Kind;
  const Index first = at_;
  const std::string_view sign = tokens_[first].text;
  if (sign == "(" && opens_cast(first)) {
    at_ = tokens_.after(first);
    return read_cast(first, tokens_.inside(first), read_unary());
  }
  if (!tokens_.is_any(first, "+ - ! ~ * & ++ -- __extension__")) {
    return read_postfix(read_primary());
  }
  Expression::Kind kind = unary;
  if (sign == "*") {
    kind = dereference;
  } else if (sign == "&") {
    kind = address;
  } else if (sign == "++" || sign == "--") {
    kind = assignment;
  }
  ++at_;
  Expression operand = read_unary();
  return made(kind, first, sign, operands_of(std::move(operand)));
}

Expression ExpressionParser::read_postfix(Expression operand) {
  using enum Expression::Kind;
  const Index first = operand.span.first;
  while (tokens_.is_any(at_, "( [ . -> ++ --")) {
    const Index sign = at_;
    std::vector<Expression> operands = operands_of(std::move(operand));
    if (tokens_[sign] == "(") {
      for (Expression& argument : read_list(sign).operands) {
        operands.push_back(std::move(argument));
      }
      operand = made(call, first, "", std::move(operands));
    } else if (tokens_[sign] == "[") {
      operands.push_back(read(tokens_.inside(sign)));
      expect("]");
      operand = made(subscript, first, "", std::move(operands));
    } else if (tokens_.is_any(sign, "++ --")) {
      ++at_;
      operand = made(assignment, first, tokens_[sign].text, std::move(operands));
    } else {
      const Index name = tokens_[sign + 1] == "template" ? sign + 2 : sign + 1;
      at_ = end_of_name(name);
      // A member that is no function has no template arguments, so `a.x < b` compares.
      at_ = tokens_[at_] == "(" ? at_ : name + 1;
      find_names({name + 1, at_});
      operand = made(tokens_[sign] == "." ? member : arrow, first, tokens_[name].text,
                     std::move(operands));
    }
  }
  return operand;
}

Expression ExpressionParser::read_primary() {
  using enum Expression::Kind;
  const Index first = at_;
  if (tokens_[first] == "(") {
    Expression inner = read(tokens_.inside(first));
    expect(")");
    return made(parentheses, first, "", operands_of(std::move(inner)));
  }
  const bool is_literal = !tokens_.is_word(first) && tokens_[first].kind != TokenKind::symbol;
  if (is_literal || tokens_.is_any(first, "true false nullptr __null")) {
    do {
      ++at_;
    } while (tokens_[at_].kind == TokenKind::string);
    return made(literal, first, tokens_[first].text);
  }
  if (tokens_.is_any(first, "sizeof alignof __alignof__") && tokens_[first + 1] == "(") {
    find_names(tokens_.inside(first + 1));
    at_ = tokens_.after(first + 1);
    return made(size, first, "");
  }
  if (tokens_.is_any(first, "static_cast reinterpret_cast const_cast")) {
    const Index close = tokens_.angle_partner(first + 1);
    at_ = close + 1;
    return read_cast(first, {first + 2, close}, read_primary());
  }
  if (tokens_.is_any(first, "threadIdx blockIdx blockDim gridDim") && tokens_[first + 1] == "." &&
      look_up(first) == nullptr) {
    at_ += 3;
    return made(index, first, tokens_[first].text);
  }
  return read_name();
}

Expression ExpressionParser::read_name() {
  using enum Expression::Kind;
  const Index first = at_;
  if (Variable* const found = look_up(first); found != nullptr && !names_type(first)) {
    kernel_.names[at_++] = found;
    Expression use = made(variable, first, tokens_[first].text);
    use.variable = found;
    return use;
  }
  const Span name{first, end_of_name(first)};
  const Index last_word = last_word_before(name.end);
  find_names(name);
  at_ = name.end;
  const bool is_type = names_type(last_word) || tokens_.is_any(last_word, type_keywords);
  if (is_type && tokens_.is_any(at_, "( {")) {
    return read_cast(first, name, read_list(at_));
  }
  return made(global, first, tokens_[last_word].text);
}

}  // namespace cuweld::driver::loops
